package dev.tarn.formats;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The FILE_FORMAT and the options of COPY INTO. */
public final class CopyOptions {
    private static final String NULL_IF = "NULL_IF";

    private CopyOptions() {}

    /** @param given the values of each option, under its name in upper case */
    public static FileFormat parse(String type, Map<String, List<String>> given, boolean writtenByTarn) {
        OptionValues options = new OptionValues(singleValues(given));
        options.text("ON_ERROR");
        if (OnError.of(given) == OnError.CONTINUE && Names.same(type, "parquet")) {
            throw TarnException.unsupported("ON_ERROR 'continue' for Parquet", null, "Give 'abort' or 'skip_file'.");
        }
        FileFormat format = switch (Names.fold(type)) {
            case "csv", "text" -> text(options, cleaning(options, given, writtenByTarn));
            case "json" -> new FileFormat.Json("json", false, cleaning(options, given, writtenByTarn));
            case "parquet" -> new FileFormat.Parquet("parquet");
            default ->
                throw new TarnException(
                        ErrorCode.INVALID_ARGUMENT,
                        "Unknown FILE_FORMAT '" + type + "'",
                        "Give 'csv', 'json' or 'parquet'.");
        };
        options.refuseTheRest("Unknown option(s) for this file format");
        return format;
    }

    private static Map<String, String> singleValues(Map<String, List<String>> given) {
        Map<String, String> single = new LinkedHashMap<>();
        given.forEach((name, values) -> {
            if (values.size() != 1 && !name.equals(NULL_IF)) {
                throw new TarnException(
                        ErrorCode.INVALID_ARGUMENT, "The option " + name + " takes one value", "Remove the list.");
            }
            single.put(name, String.join(", ", values));
        });
        return single;
    }

    private static FileFormat text(OptionValues options, Cleaning cleaning) {
        return new FileFormat.Text(
                "csv",
                options.dialect("FIELD_DELIMITER", "RECORD_DELIMITER", "QUOTE_CHAR", "ESCAPE_CHAR", "", "ENCODING"),
                options.count("SKIP_LINES"),
                options.flag("EXTRACT_HEADER", true),
                true,
                false,
                cleaning);
    }

    private static Cleaning cleaning(OptionValues options, Map<String, List<String>> given, boolean writtenByTarn) {
        // These depend on the table's types, so the write applies them.
        List.of("DATE_FORMAT", "TIME_FORMAT", "TIMESTAMP_FORMAT", "DECIMAL_SEPARATOR")
                .forEach(options::text);
        List<String> nullIf = options.text(NULL_IF) == null ? List.of() : given.getOrDefault(NULL_IF, List.of());
        Boolean emptyAsNull = options.flag("EMPTY_AS_NULL");
        // Tarn's own files tell NULL from the empty string.
        if (emptyAsNull == null && !writtenByTarn) {
            emptyAsNull = true;
        }
        return new Cleaning(options.flag("TRIM_SPACE", false), emptyAsNull, nullIf, "");
    }
}
