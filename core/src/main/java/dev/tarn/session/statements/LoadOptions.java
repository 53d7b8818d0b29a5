package dev.tarn.session.statements;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import dev.tarn.formats.BodyFormat;
import dev.tarn.formats.JsonPath;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.types.DateText;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import dev.tarn.write.Coverage;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The options of one load, each checked as it is read. As in Doris, an empty value is none. */
final class LoadOptions {
    static final Position NOWHERE = new Position(1, 1);

    private static final Pattern HEX = Pattern.compile("(?i)(\\\\{1,2}x(\\p{XDigit}{2})+)+");
    private static final int LONGEST_DELIMITER = 50;

    private final Map<LoadOption, String> values = new EnumMap<>(LoadOption.class);

    LoadOptions(Map<String, String> given) {
        given.forEach((name, value) -> values.put(LoadOption.named(name), value));
        values.values().removeIf(String::isEmpty);
    }

    Optional<String> text(LoadOption option) {
        return Optional.ofNullable(values.get(option));
    }

    boolean has(LoadOption option) {
        return values.containsKey(option);
    }

    boolean flag(LoadOption option, boolean otherwise) {
        return has(option) ? choice(option, "true", "false").equals("true") : otherwise;
    }

    /** One of the choices, in any letter case. The first is the default. */
    String choice(LoadOption option, String... choices) {
        String given = text(option).orElse(choices[0]);
        return Arrays.stream(choices)
                .filter(given::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> invalid(option, "Give one of: " + String.join(", ", choices) + "."));
    }

    Optional<Long> number(LoadOption option, long least) {
        return text(option)
                .map(text -> Optional.ofNullable(Longs.tryParse(text))
                        .filter(number -> number >= least && number <= Integer.MAX_VALUE)
                        .orElseThrow(() -> invalid(option, "Give a whole number of " + least + " or more.")));
    }

    Optional<ZoneId> zone(LoadOption option) {
        try {
            return text(option).map(DateText::zone);
        } catch (DateTimeException unknown) {
            throw invalid(option, "Give an offset such as +08:00, or a name such as Asia/Shanghai.")
                    .because(unknown);
        }
    }

    double maxFilterRatio() {
        Double ratio = Doubles.tryParse(text(LoadOption.MAX_FILTER_RATIO).orElse("0"));
        if (ratio == null || !(ratio >= 0 && ratio <= 1)) {
            throw invalid(LoadOption.MAX_FILTER_RATIO, "Give a number from 0 to 1.");
        }
        return ratio;
    }

    List<Identifier> names(LoadOption option) {
        return Splitter.on(',')
                .trimResults(CharMatcher.anyOf(" `"))
                .omitEmptyStrings()
                .splitToStream(text(option).orElse(""))
                .map(name -> new Identifier(NOWHERE, name))
                .toList();
    }

    /** A failure to parse the value names the option, since its place counts from the start of the value. */
    <T> Optional<T> parsed(LoadOption option, Function<String, T> parser) {
        try {
            return text(option).map(parser);
        } catch (TarnException failure) {
            throw new TarnException(
                            failure.code(), "In " + option + ": " + failure.reason(), failure.position(), failure.fix())
                    .because(failure);
        }
    }

    Coverage coverage() {
        String mode =
                choice(LoadOption.UNIQUE_KEY_UPDATE_MODE, "UPSERT", "UPDATE_FIXED_COLUMNS", "UPDATE_FLEXIBLE_COLUMNS");
        boolean flexible = mode.equals("UPDATE_FLEXIBLE_COLUMNS");
        if (flexible) {
            checkFlexible();
        }
        boolean partial = has(LoadOption.UNIQUE_KEY_UPDATE_MODE)
                ? !mode.equals("UPSERT")
                : flag(LoadOption.PARTIAL_COLUMNS, false);
        boolean knownKeys = choice(LoadOption.PARTIAL_UPDATE_NEW_KEY_BEHAVIOR, "APPEND", "ERROR")
                .equals("ERROR");
        return partial ? Coverage.partial(flexible, knownKeys) : Coverage.WHOLE_ROWS;
    }

    /** The keys of each JSON object say what it fills, so nothing else may. */
    private void checkFlexible() {
        if (!(format() instanceof BodyFormat.Json)) {
            throw invalid(LoadOption.UNIQUE_KEY_UPDATE_MODE, "It needs the format json.");
        }
        for (LoadOption option : List.of(
                LoadOption.COLUMNS,
                LoadOption.JSONPATHS,
                LoadOption.HIDDEN_COLUMNS,
                LoadOption.SEQUENCE_COL,
                LoadOption.MERGE_TYPE,
                LoadOption.WHERE,
                LoadOption.FUZZY_PARSE)) {
            if (option == LoadOption.FUZZY_PARSE ? flag(option, false) : has(option)) {
                throw invalid(
                        option,
                        "It does not go with a flexible partial update, in which each object's keys name its columns.");
            }
        }
    }

    BodyFormat format() {
        String format = Names.fold(text(LoadOption.FORMAT).orElse("csv"));
        // Connectors send their delimiters with every format, but these would have chosen other rows or values.
        for (LoadOption option : List.of(LoadOption.JSONPATHS, LoadOption.JSON_ROOT)) {
            if (has(option) && !format.equals("json")) {
                throw invalid(option, "It is for JSON, and format is " + format + ".");
            }
        }
        if (List.of("json", "parquet").contains(format)
                && number(LoadOption.SKIP_LINES, 0).orElse(0L) > 0) {
            throw invalid(LoadOption.SKIP_LINES, "It is for CSV, and format is " + format + ".");
        }
        return switch (format) {
            case "csv" -> delimited(0);
            case "csv_with_names" -> delimited(1);
            case "csv_with_names_and_types" -> delimited(2);
            case "json" -> json();
            case "parquet" -> new BodyFormat.Parquet();
            default ->
                throw TarnException.unsupported(
                        "The format '" + format + "'",
                        null,
                        "Use csv, csv_with_names, csv_with_names_and_types, json or parquet.");
        };
    }

    TarnException invalid(LoadOption option, String fix) {
        return new TarnException(ErrorCode.INVALID_ARGUMENT, option + " cannot be '" + values.get(option) + "'", fix);
    }

    /** As in Doris, a format with a header overrides skip_lines. */
    private BodyFormat delimited(int headerLines) {
        String separator = delimiter(LoadOption.COLUMN_SEPARATOR, "\t");
        String lineDelimiter = delimiter(LoadOption.LINE_DELIMITER, "\n");
        if (separator.startsWith(lineDelimiter)) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT, "column_separator begins with line_delimiter", "Change one of them.");
        }
        int enclose = character(LoadOption.ENCLOSE);
        int escape = character(LoadOption.ESCAPE);
        long skipped = number(LoadOption.SKIP_LINES, 0).orElse(0L);
        return new BodyFormat.Delimited(
                separator,
                lineDelimiter,
                enclose,
                escape == enclose ? BodyFormat.NONE : escape,
                flag(LoadOption.TRIM_DOUBLE_QUOTES, false),
                flag(LoadOption.EMPTY_FIELD_AS_NULL, false),
                headerLines > 0 ? headerLines : skipped,
                headerLines > 0);
    }

    private BodyFormat json() {
        boolean outerArray = flag(LoadOption.STRIP_OUTER_ARRAY, false);
        return new BodyFormat.Json(
                flag(LoadOption.READ_JSON_BY_LINE, !outerArray) ? delimiter(LoadOption.LINE_DELIMITER, "\n") : null,
                outerArray,
                parsed(LoadOption.JSON_ROOT, JsonPath::parse).orElse(JsonPath.ROOT),
                parsed(LoadOption.JSONPATHS, JsonPath::parseAll).orElse(List.of()));
    }

    /** One byte in each character. A header cannot hold control characters, so it spells them. */
    private String delimiter(LoadOption option, String otherwise) {
        String text = text(option).orElse(otherwise);
        if (text.length() > LONGEST_DELIMITER) {
            throw invalid(option, "Give at most " + LONGEST_DELIMITER + " characters.");
        }
        if (HEX.matcher(text).matches()) {
            return new String(HexFormat.of().parseHex(text.replaceAll("[\\\\xX]", "")), ISO_8859_1);
        }
        if (Names.fold(text).startsWith("\\x")) {
            throw invalid(option, "Give two hex digits for each byte, as in \\x01.");
        }
        String plain = text.replace("\\t", "\t").replace("\\n", "\n").replace("\\r", "\r");
        return new String(plain.getBytes(UTF_8), ISO_8859_1);
    }

    private int character(LoadOption option) {
        if (!has(option)) {
            return BodyFormat.NONE;
        }
        String text = delimiter(option, "");
        if (text.length() != 1 || text.charAt(0) > Byte.MAX_VALUE) {
            throw invalid(option, "Give one ASCII character.");
        }
        return text.charAt(0);
    }
}
