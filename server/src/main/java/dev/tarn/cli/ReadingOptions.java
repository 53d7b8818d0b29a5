package dev.tarn.cli;

import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How {@code tarn load} reads its files. Each option stands for one of COPY INTO. */
final class ReadingOptions {
    private static final Map<String, String> FLAGS = Map.ofEntries(
            Map.entry("FILE_FORMAT", "--format"),
            Map.entry("FIELD_DELIMITER", "--delimiter"),
            Map.entry("RECORD_DELIMITER", "--line-delimiter"),
            Map.entry("QUOTE_CHAR", "--quote"),
            Map.entry("ESCAPE_CHAR", "--escape"),
            Map.entry("EXTRACT_HEADER", "--header"),
            Map.entry("SKIP_LINES", "--skip-lines"),
            Map.entry("ENCODING", "--encoding"),
            Map.entry("NULL_IF", "--null"),
            Map.entry("EMPTY_AS_NULL", "--empty-as-null"),
            Map.entry("TRIM_SPACE", "--trim"),
            Map.entry("DATE_FORMAT", "--date-format"),
            Map.entry("TIMESTAMP_FORMAT", "--timestamp-format"),
            Map.entry("DECIMAL_SEPARATOR", "--decimal-separator"));

    /** A quoted text, which is the user's; or an option, perhaps with its value in parentheses or its other name. */
    private static final Pattern MENTION =
            Pattern.compile("\\B'[^']*'|\\((%1$s)( '[^']*')\\)|\\b(%1$s)\\b(?: \\(\\p{Alpha}+\\)| \\(('[^']*')\\))?"
                    .formatted(String.join("|", FLAGS.keySet())));

    @Option(names = "--format", paramLabel = "FORMAT", description = "csv, json or parquet. Default: by the extension.")
    private @Nullable String format;

    @Option(
            names = "--delimiter",
            paramLabel = "TEXT",
            description = "What separates fields; '\\t' is a tab. Default: detected.")
    private @Nullable String delimiter;

    @Option(
            names = "--line-delimiter",
            paramLabel = "TEXT",
            description = "What separates rows. Default: any line ending.")
    private @Nullable String lineDelimiter;

    @Option(
            names = "--quote",
            paramLabel = "CHAR",
            description = "What encloses a field, or '' for nothing. Default: \"")
    private @Nullable String quote;

    @Option(
            names = "--escape",
            paramLabel = "CHAR",
            description = "What stands before a quote in a field. Default: the quote.")
    private @Nullable String escape;

    @Option(
            names = "--header",
            paramLabel = "true|false",
            description = "Whether the first row names the columns. Default: true")
    private @Nullable String header;

    @Option(
            names = "--skip-lines",
            paramLabel = "N",
            description = "Lines to skip at the top. Default: a title above the header.")
    private @Nullable String skipLines;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Such as windows-1252 or GBK. Default: UTF-8")
    private @Nullable String encoding;

    @Option(names = "--null", paramLabel = "TEXT", description = "A spelling of NULL, such as N/A. May be repeated.")
    private List<String> nulls = new ArrayList<>();

    @Option(
            names = "--empty-as-null",
            paramLabel = "true|false",
            description = "Whether empty text is NULL. Default: in CSV, not in JSON.")
    private @Nullable String emptyAsNull;

    @Option(names = "--trim", description = "Remove spaces and tabs around text.")
    private boolean trim;

    @Option(
            names = "--date-format",
            paramLabel = "PATTERN",
            description = "Such as DD/MM/YYYY, for dates whose order is in doubt.")
    private @Nullable String dateFormat;

    @Option(names = "--timestamp-format", paramLabel = "PATTERN", description = "Such as 'DD/MM/YYYY HH24:MI'.")
    private @Nullable String timestampFormat;

    @Option(names = "--decimal-separator", paramLabel = "CHAR", description = "A point or a comma. Default: a point.")
    private @Nullable String decimalSeparator;

    @Nullable
    String format() {
        return format;
    }

    Map<String, List<String>> asCopyOptions() {
        Map<String, List<String>> options = new LinkedHashMap<>();
        BiConsumer<String, @Nullable String> add = (name, value) -> {
            if (value != null) {
                options.put(name, List.of(value));
            }
        };
        add.accept("FIELD_DELIMITER", decoded(delimiter));
        add.accept("RECORD_DELIMITER", decoded(lineDelimiter));
        add.accept("QUOTE_CHAR", quote);
        add.accept("ESCAPE_CHAR", escape);
        add.accept("EXTRACT_HEADER", header);
        add.accept("SKIP_LINES", skipLines);
        add.accept("ENCODING", encoding);
        add.accept("EMPTY_AS_NULL", emptyAsNull);
        add.accept("TRIM_SPACE", trim ? "true" : null);
        add.accept("DATE_FORMAT", dateFormat);
        add.accept("TIMESTAMP_FORMAT", timestampFormat);
        add.accept("DECIMAL_SEPARATOR", decimalSeparator);
        if (!nulls.isEmpty()) {
            options.put("NULL_IF", nulls);
        }
        return options;
    }

    /** The same failure, naming this command's options where it named those of COPY INTO. */
    static TarnException reworded(TarnException failure) {
        return new TarnException(failure.code(), reworded(failure.reason()), reworded(failure.fix())).because(failure);
    }

    private static String reworded(String message) {
        return MENTION.matcher(message).replaceAll(mention -> {
            String flag = mention.group();
            if (mention.group(1) != null) {
                flag = FLAGS.get(mention.group(1)) + mention.group(2);
            } else if (mention.group(3) != null) {
                flag = FLAGS.get(mention.group(3)) + (mention.group(4) == null ? "" : " " + mention.group(4));
            }
            return Matcher.quoteReplacement(flag);
        });
    }

    private static @Nullable String decoded(@Nullable String text) {
        return text == null
                ? null
                : text.replace("\\t", "\t").replace("\\n", "\n").replace("\\r", "\r");
    }
}
