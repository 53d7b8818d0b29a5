package dev.tarn.spark.scalar;

import com.dynatrace.hash4j.hashing.Hashing;
import com.google.re2j.Pattern;
import dev.tarn.query.function.JavaBody;
import dev.tarn.spark.connect.Requirement;
import dev.tarn.spark.connect.SparkSession;
import dev.tarn.spark.function.JavaCall;
import dev.tarn.spark.function.JavaUdf;
import dev.tarn.spark.sql.SparkSql;
import dev.tarn.spark.sql.Surroundings;
import dev.tarn.types.DataType;
import java.time.ZoneId;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.connect.proto.Command;
import org.apache.spark.connect.proto.CommonInlineUserDefinedFunction;
import org.apache.spark.connect.proto.JavaUDF;
import org.bouncycastle.crypto.BlockCipher;

/** Prints calls of Java on the executors. Every value crosses as text, so that one UDF serves all types. */
final class Executors {
    /** Spark has the other libraries that the functions use. */
    private record Code() implements Requirement {
        @Override
        public void install(SparkSession session) {
            List.of(JavaBody.class, JavaCall.class, Pattern.class, BlockCipher.class, Hashing.class)
                    .forEach(session::addClassesOf);
            session.command(Command.newBuilder()
                    .setRegisterFunction(CommonInlineUserDefinedFunction.newBuilder()
                            .setFunctionName(JavaUdf.NAME)
                            .setDeterministic(true)
                            .setJavaUdf(JavaUDF.newBuilder().setClassName(JavaUdf.CLASS)))
                    .build());
        }
    }

    private final ZoneId zone;
    private final Surroundings around;

    Executors(ZoneId zone, Surroundings around) {
        this.zone = zone;
        this.around = around;
    }

    String standIn(String name, List<DataType> parameters, DataType result, List<String> arguments) {
        return call(standIn(name, parameters, result), arguments, false);
    }

    JavaCall standIn(String name, List<DataType> parameters, DataType result) {
        return JavaCall.ofStandIn(name, parameters, result, zone);
    }

    String call(JavaCall call, List<String> arguments, boolean isVolatile) {
        around.require(new Code());
        StringJoiner texts = new StringJoiner(", ", "struct(", ")");
        for (int i = 0; i < arguments.size(); i++) {
            texts.add(toText(arguments.get(i), call.parameters().get(i)));
        }
        if (isVolatile) {
            // The function takes no notice of it, but Spark then neither repeats nor shares the call.
            texts.add("rand()");
        }
        return fromText(JavaUdf.NAME + "(" + SparkSql.text(call.text()) + ", " + texts + ")", call.result());
    }

    private static String toText(String sql, DataType type) {
        if (type.isNested()) {
            return "to_json(CAST(" + sql + " AS " + withTextLeaves(type) + "), map('ignoreNullFields', 'false'))";
        }
        return type.is(DataType.Kind.VARBINARY) ? "hex(" + sql + ")" : SparkSql.typed(sql, DataType.STRING);
    }

    private static String fromText(String sql, DataType type) {
        if (type.isNested()) {
            return SparkSql.typed("from_json(" + sql + ", '" + withTextLeaves(type) + "')", type);
        }
        return type.is(DataType.Kind.VARBINARY) ? "unhex(" + sql + ")" : SparkSql.typed(sql, type);
    }

    private static String withTextLeaves(DataType type) {
        return switch (type.kind()) {
            case ARRAY, MAP -> "ARRAY<" + withTextLeaves(type.entry()) + ">";
            case STRUCT ->
                IntStream.range(0, type.children().size())
                        .mapToObj(i -> SparkSql.member(i) + ": " + withTextLeaves(type.child(i)))
                        .collect(Collectors.joining(", ", "STRUCT<", ">"));
            default -> "STRING";
        };
    }
}
