package dev.tarn.formats;

import dev.tarn.formats.FileFormat.Dialect;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** Dremio's {@code type => 'text', option => value}, as STORE AS and TABLE(…) take it. */
public final class FormatOptions {
    public static final String TYPE = "type";
    public static final String ICEBERG = "iceberg";
    public static final List<String> TYPES = List.of("text", "json", "parquet", "arrow", ICEBERG);

    private FormatOptions() {}

    public static FileFormat forReading(Map<String, ?> options) {
        return parse(options, false);
    }

    /** The result also reads back what it wrote. */
    public static FileFormat forWriting(Map<String, ?> options) {
        return parse(options, true);
    }

    private static FileFormat parse(Map<String, ?> given, boolean writing) {
        OptionValues options = new OptionValues(given);
        String type = options.text(TYPE);
        if (type == null) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT, "The option 'type' is missing", "Add type => one of " + TYPES + ".");
        }
        FileFormat format = switch (Names.fold(type)) {
            case "text" -> text(options, writing);
            case "json" ->
                new FileFormat.Json(extension(options, "json"), options.flag("prettyPrint", true), Cleaning.NONE);
            case "parquet" -> parquet(options);
            case "arrow" -> new FileFormat.Arrow(extension(options, "arrow"));
            case ICEBERG ->
                throw new TarnException(
                        ErrorCode.INVALID_ARGUMENT, "An Iceberg table takes no options", "Read it by its name alone.");
            default ->
                throw new TarnException(
                        ErrorCode.INVALID_ARGUMENT,
                        "unknown type " + type + ", expected one of " + TYPES,
                        Names.same(type, "csv") ? "CSV is type => 'text'." : "");
        };
        options.refuseTheRest("Unknown storage option(s)");
        return format;
    }

    private static FileFormat parquet(OptionValues options) {
        // It repairs the dates of one old release of Drill; Tarn reads every date as the file states it.
        options.flag("autoCorrectCorruptDates");
        return new FileFormat.Parquet(extension(options, "parquet"));
    }

    private static FileFormat text(OptionValues options, boolean writing) {
        String extension = extension(options, "txt");
        Dialect dialect = options.dialect(
                "fieldDelimiter", "lineDelimiter", "quote", "escape", options.character("comment", ""), "encoding");
        Integer skipLines = options.count("skipLines");
        boolean skipFirstLine = options.flag("skipFirstLine", false);
        boolean extractHeader = options.flag("extractHeader", false);
        boolean trimHeader = options.flag("trimHeader", true);
        boolean lettered = options.flag("autoGenerateColumnNames", false);
        Boolean header = options.flag("header");
        boolean bom = options.flag("bom", false);
        if (writing) {
            requireWritable(dialect, options);
            Dialect stated = dialect.delimitedBy(dialect.delimiter());
            return new FileFormat.Text(extension, stated, 0, header == null || header, false, bom, Cleaning.NONE);
        }
        boolean named = extractHeader || Boolean.TRUE.equals(header);
        if (!named && !lettered && header == null) {
            throw TarnException.unsupported(
                    "Reading text into the array 'columns'",
                    null,
                    "Add extractHeader => true, or autoGenerateColumnNames => true for columns A, B and so on.");
        }
        if (skipFirstLine && !named) {
            skipLines = skipLines == null ? 1 : skipLines + 1;
        }
        return new FileFormat.Text(extension, dialect, skipLines, named, trimHeader, bom, Cleaning.NONE);
    }

    private static void requireWritable(Dialect dialect, OptionValues options) {
        if (dialect.quote().isEmpty() || dialect.escape().isEmpty()) {
            throw options.invalid(
                    dialect.quote().isEmpty() ? "quote" : "escape", "one character, since some values need it");
        }
        if (!dialect.encoding().equals(StandardCharsets.UTF_8)) {
            throw TarnException.unsupported("Writing the encoding " + dialect.encoding(), null, "Tarn writes UTF-8.");
        }
    }

    private static String extension(OptionValues options, String otherwise) {
        String extension = options.text("outputExtension", otherwise);
        if (!extension.matches("[A-Za-z0-9_-]{1,32}") || extension.equals("gz")) {
            throw options.invalid("outputExtension", "up to 32 letters and digits, without a dot and other than 'gz'");
        }
        return extension;
    }
}
