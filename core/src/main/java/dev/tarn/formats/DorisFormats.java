package dev.tarn.formats;

import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The formats as Doris names them in INTO OUTFILE, EXPORT, s3() and local(). */
public final class DorisFormats {
    public static final String NULL_TEXT = "\\N";
    public static final String WITH_TYPES = "csv_with_names_and_types";

    private static final String SEPARATOR = "column_separator";
    private static final String LINES = "line_delimiter";
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,12}) ?(|K|M|G)B?");
    private static final long LEAST_FILE_BYTES = 5L << 20;

    /** @param gzip whether each finished text file is packed */
    public record Output(FileFormat format, Export.Layout layout, boolean gzip) {}

    private DorisFormats() {}

    /** @param separator of text's fields, unless the properties give one */
    public static Output forWriting(String name, DorisProperties properties, String separator) {
        long maxFileBytes = maxFileBytes(properties);
        String type = Names.fold(name);
        if (type.equals("parquet")) {
            String codec = properties.choice("compress_type", "snappy", "gzip", "zstd", "plain");
            return new Output(
                    new FileFormat.Parquet(extension(properties, "parquet")),
                    new Export.Layout(true, maxFileBytes, codec.equals("plain") ? "none" : codec, "", false),
                    false);
        }
        boolean header = hasHeader(type, "csv, csv_with_names, " + WITH_TYPES + " or parquet");
        FileFormat.Dialect dialect = dialect(properties, separator, "\"");
        if (dialect.quote().isEmpty() || dialect.escape().isEmpty()) {
            throw DorisProperties.invalid("enclose", "one character, since some values need it");
        }
        return new Output(
                new FileFormat.Text(
                        extension(properties, "csv"),
                        dialect,
                        0,
                        header,
                        false,
                        properties.flag("with_bom"),
                        Cleaning.NONE),
                new Export.Layout(true, maxFileBytes, "none", NULL_TEXT, type.equals(WITH_TYPES)),
                properties.choice("compress_type", "plain", "gz").equals("gz"));
    }

    public static FileFormat forReading(String name, DorisProperties properties) {
        String type = Names.fold(name);
        if (type.equals("json")) {
            // The reader tells by itself whether the objects stand in an array.
            List.of("strip_outer_array", "read_json_by_line").forEach(properties::flag);
        }
        if (List.of("parquet", "json", "arrow").contains(type)) {
            return FormatOptions.forReading(Map.of(FormatOptions.TYPE, type));
        }
        boolean header = hasHeader(type, "csv, csv_with_names, " + WITH_TYPES + ", json, parquet or arrow");
        boolean quoted =
                properties.choice("trim_double_quotes", "true", "false").equals("true");
        return new FileFormat.Text(
                "csv",
                dialect(properties, null, quoted ? "\"" : ""),
                Math.toIntExact(properties.count("skip_lines", 0)),
                header,
                true,
                false,
                new Cleaning(false, null, List.of(), NULL_TEXT));
    }

    private static boolean hasHeader(String type, String choices) {
        if (!List.of("csv", "csv_with_names", WITH_TYPES).contains(type)) {
            throw TarnException.unsupported("The format '" + type + "'", null, "Use " + choices + ".");
        }
        return !type.equals("csv");
    }

    private static FileFormat.Dialect dialect(DorisProperties properties, @Nullable String separator, String quote) {
        Map<String, String> given = new HashMap<>(Map.of("enclose", properties.text("enclose", quote)));
        properties.text("escape").ifPresent(escape -> given.put("escape", escape));
        properties.text(LINES).ifPresent(lines -> given.put(LINES, delimiter(lines)));
        properties
                .text(SEPARATOR)
                .or(() -> Optional.ofNullable(separator))
                .ifPresent(fields -> given.put(SEPARATOR, delimiter(fields)));
        return new OptionValues(given).dialect(SEPARATOR, LINES, "enclose", "escape", "", "encoding");
    }

    /** Doris decodes its delimiters once more: {@code \x01}, {@code \t}. */
    private static String delimiter(String typed) {
        if (typed.matches("(?i)\\\\x(\\p{XDigit}{2})+")) {
            return new String(HexFormat.of().parseHex(typed.substring(2)), StandardCharsets.UTF_8);
        }
        return typed.replace("\\t", "\t").replace("\\n", "\n").replace("\\r", "\r");
    }

    private static String extension(DorisProperties properties, String otherwise) {
        String extension = properties.text("file_suffix", otherwise);
        if (!extension.matches("[A-Za-z0-9_-]{1,32}")) {
            throw DorisProperties.invalid("file_suffix", "up to 32 letters and digits, without a dot");
        }
        return extension;
    }

    private static long maxFileBytes(DorisProperties properties) {
        Matcher size = SIZE.matcher(properties.text("max_file_size", "1GB").strip());
        double bytes = size.matches()
                ? Long.parseLong(size.group(1))
                        * Math.pow(1024, List.of("", "k", "m", "g").indexOf(Names.fold(size.group(2))))
                : 0;
        if (bytes < LEAST_FILE_BYTES) {
            throw DorisProperties.invalid("max_file_size", "a size of at least 5MB, such as '512MB'");
        }
        return (long) bytes;
    }
}
