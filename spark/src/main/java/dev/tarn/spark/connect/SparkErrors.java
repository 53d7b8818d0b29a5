package dev.tarn.spark.connect;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import dev.tarn.engine.CarriedErrors;
import dev.tarn.session.spark.SparkAddress;
import dev.tarn.spark.sql.SparkSql;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import io.grpc.Status;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns Spark's failures into Tarn's. Only a message's first line is kept, since the rest quotes the SQL and its plan. */
final class SparkErrors {
    private static final int LONGEST_CAUSE = 600;
    private static final Pattern CONDITION = Pattern.compile("\\[([A-Z_]+)[A-Z_.]*] ");
    private static final Pattern NO_FILE = Pattern.compile(
            "(FileNotFound|NoSuchFile|\\.NotFound|AccessDenied|AccessControl|UnsupportedFileSystem|RuntimeIO|NoAuthWithAWS|AWS\\w*IO|SdkClient)Exception"
                    + "|TABLE_OR_VIEW_NOT_FOUND.*metadata[.]json|PATH_NOT_FOUND|FAILED_READ_FILE|S3AFileSystem");
    private static final Pattern TRIMMINGS = Pattern.compile("^[\\w.$]+(Exception|Error): |\\.?\\s*(SQLSTATE: .*)?$");

    private SparkErrors() {}

    /** @param causes the exceptions on the server, the outermost first */
    static TarnException translate(SparkAddress address, Status status, List<String> causes) {
        String described = status.getCause() == null
                ? String.valueOf(status.getDescription())
                : String.valueOf(Throwables.getRootCause(status.getCause()).getMessage());
        return switch (status.getCode()) {
            case UNAVAILABLE, DEADLINE_EXCEEDED, UNIMPLEMENTED -> unreachable(address, described);
            case UNAUTHENTICATED, PERMISSION_DENIED ->
                new TarnException(
                        ErrorCode.SPARK,
                        "Spark at " + address + " refused Tarn's token",
                        "Give it in the environment variable " + SparkAddress.TOKEN_VARIABLE
                                + ". It is sent only over TLS or loopback.");
            // A cause on this side means that what answered does not speak gRPC.
            default ->
                status.getCause() != null
                        ? unreachable(address, described)
                        : ofServer(address, causes.isEmpty() ? List.of(described) : causes);
        };
    }

    private static TarnException unreachable(SparkAddress address, String cause) {
        return new TarnException(
                ErrorCode.SPARK,
                "Cannot reach Spark at " + address + ": " + brief(cause),
                "Start the Spark Connect server or correct spark_url, or SET engine = 'local'.");
    }

    private static TarnException ofServer(SparkAddress address, List<String> causes) {
        Optional<TarnException> known = CarriedErrors.find(String.join("\n", causes))
                .or(() -> causes.stream()
                        .flatMap(cause -> ofCondition(cause).stream())
                        .findFirst());
        if (known.isPresent()) {
            return known.get();
        }
        String root = brief(causes.get(causes.size() - 1));
        if (causes.stream().anyMatch(cause -> NO_FILE.matcher(firstLine(cause)).find())) {
            String outer = brief(causes.get(0));
            return new TarnException(
                    ErrorCode.SPARK,
                    "Spark at " + address + " cannot reach the files: "
                            + (outer.contains(root) || root.contains("/") ? root : outer + ": " + root),
                    "Its driver and executors must be able to open them at the paths that Tarn has.");
        }
        return new TarnException(ErrorCode.SPARK, "Spark at " + address + " failed: " + root, "Its log has more.");
    }

    private static Optional<TarnException> ofCondition(String cause) {
        Matcher condition = CONDITION.matcher(firstLine(cause));
        return Optional.ofNullable(
                switch (condition.find() ? condition.group(1) : "") {
                    case "SCALAR_SUBQUERY_TOO_MANY_ROWS" ->
                        new TarnException(
                                ErrorCode.SUBQUERY_ROWS,
                                "Subquery returns more than 1 row",
                                "Aggregate it, or add LIMIT 1.");
                    case "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY", "NESTED_REFERENCES_IN_SUBQUERY_NOT_SUPPORTED" ->
                        SparkSql.unsupported("A subquery that is placed or correlated in this way");
                    case "INVALID_RECURSIVE_REFERENCE", "INVALID_RECURSIVE_CTE" ->
                        SparkSql.unsupported("A recursive common table that is read in this way");
                    case "RECURSION_LEVEL_LIMIT_EXCEEDED" ->
                        new TarnException(
                                ErrorCode.LIMIT_EXCEEDED,
                                "A recursive common table still gives rows after its last round",
                                "End it with a condition, or raise cte_max_recursion_depth.");
                    case "ARITHMETIC_OVERFLOW",
                            "BINARY_ARITHMETIC_OVERFLOW",
                            "CAST_OVERFLOW",
                            "NUMERIC_VALUE_OUT_OF_RANGE",
                            "NUMERIC_OUT_OF_SUPPORTED_RANGE",
                            "DATETIME_OVERFLOW",
                            "INTERVAL_ARITHMETIC_OVERFLOW",
                            "DATETIME_FIELD_OUT_OF_BOUNDS" ->
                        new TarnException(
                                ErrorCode.OUT_OF_RANGE,
                                "A value is out of range for its type on Spark",
                                "Cast the operands to a wider type. Dates run from 0000-01-01 to 9999-12-31.");
                    default -> null;
                });
    }

    private static String brief(String message) {
        return Ascii.truncate(TRIMMINGS.matcher(firstLine(message)).replaceAll(""), LONGEST_CAUSE, "…");
    }

    private static String firstLine(String message) {
        return message.lines().findFirst().orElse("");
    }
}
