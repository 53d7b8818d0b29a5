package dev.tarn.lake.hive;

import dev.tarn.catalog.hive.HiveColumn;
import dev.tarn.catalog.hive.SerDe;
import dev.tarn.catalog.hive.StorageDescriptor;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Recognises the formats that Tarn reads, by the names of Hive's classes or Spark's provider, and refuses the others. */
final class Encodings {
    static final String LAZY_SERDE = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";
    static final String MULTI_SERDE = "org.apache.hadoop.hive.serde2.MultiDelimitSerDe";
    static final String CSV_SERDE = "org.apache.hadoop.hive.serde2.OpenCSVSerde";
    static final String JSON_SERDE = "org.apache.hive.hcatalog.data.JsonSerDe";
    static final String PARQUET_SERDE = "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe";
    static final String TEXT_INPUT = "org.apache.hadoop.mapred.TextInputFormat";
    static final String PARQUET_INPUT = "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat";
    static final String NO_INPUT = "org.apache.hadoop.mapred.FileInputFormat";
    static final String NO_OUTPUT = "org.apache.hadoop.mapred.FileOutputFormat";
    static final String LINE_END = "textinputformat.record.delimiter";

    private static final String READABLE =
            "Tarn reads Parquet, text, CSV, JSON and Iceberg tables; rewrite it as one of them.";
    private static final List<String> REFUSED_OPTIONS = List.of(
            "timestamp.formats", "dots.in.keys", "json.binary.format", "hive.serialization.decode.binary.as.base64");
    /** Those of every source that Tarn follows, or that cannot change what is read. */
    private static final Set<String> SPARK_OPTIONS = Set.of(
            "path",
            "serialization.format",
            "compression",
            "encoding",
            "charset",
            "linesep",
            "recursivefilelookup",
            "mergeschema",
            "maxrecordsperfile",
            "partitionoverwritemode",
            "samplingratio",
            "ignorenullfields",
            "__partition_columns");

    private Encodings() {}

    /** @param options the SerDe's parameters, and over them the table's */
    static Encoding ofHive(String inputFormat, String serde, Map<String, String> options) {
        if (inputFormat.equals(PARQUET_INPUT) || inputFormat.equals("parquet.hive.DeprecatedParquetInputFormat")) {
            return new Encoding.Parquet(Boolean.parseBoolean(options.get("parquet.column.index.access")));
        }
        if (!inputFormat.equals(TEXT_INPUT)) {
            throw TarnException.unsupported("The input format " + simpleName(inputFormat), null, READABLE);
        }
        REFUSED_OPTIONS.stream().filter(options::containsKey).findFirst().ifPresent(option -> {
            throw refused(option);
        });
        LineFormat format = switch (simpleName(serde)) {
            case "LazySimpleSerDe" -> LazyText.of(options, false);
            case "MultiDelimitSerDe" -> LazyText.of(options, true);
            case "OpenCSVSerde" -> OpenCsv.of(options);
            case "JsonSerDe" -> JsonLines.ofSerde(options);
            default -> throw TarnException.unsupported("The SerDe " + simpleName(serde), null, READABLE);
        };
        return new Encoding.Text(
                format,
                charset(options.getOrDefault("serialization.encoding", "UTF-8")),
                options.getOrDefault(LINE_END, ""),
                count(options, "skip.header.line.count"),
                count(options, "skip.footer.line.count"));
    }

    /** The options' names are in lower case. */
    static Encoding ofSpark(String provider, Map<String, String> options) {
        if (!List.of("parquet", "csv", "json").contains(provider)) {
            throw TarnException.unsupported("Spark's data source '" + provider + "'", null, READABLE);
        }
        options.forEach((name, value) -> {
            boolean known = SPARK_OPTIONS.contains(name)
                    || (provider.equals("csv") && SparkCsv.OPTIONS.contains(name))
                    || (provider.equals("parquet") && name.startsWith("parquet.") && !name.contains("encryption"))
                    || (name.equals("mode") && Names.same(value, "permissive"));
            if (!known) {
                throw refused(name);
            }
        });
        if (provider.equals("parquet")) {
            return new Encoding.Parquet(false);
        }
        return new Encoding.Text(
                provider.equals("csv")
                        ? SparkCsv.of(options)
                        : new JsonLines(LineFormat.CellRules.SPARK, true, true, Map.of()),
                charset(options.getOrDefault("encoding", options.getOrDefault("charset", "UTF-8"))),
                options.getOrDefault("linesep", ""),
                Boolean.parseBoolean(options.get("header")) ? 1 : 0,
                0);
    }

    /** Engines can describe a table with this, and fail on reading its folder as plain files. */
    static StorageDescriptor unreadable(List<HiveColumn> columns, String location) {
        return new StorageDescriptor(columns, location, NO_INPUT, NO_OUTPUT, new SerDe(LAZY_SERDE, Map.of()));
    }

    static String simpleName(String className) {
        return className.substring(className.lastIndexOf('.') + 1);
    }

    private static int count(Map<String, String> options, String name) {
        String text = options.getOrDefault(name, "0").strip();
        if (!text.matches("\\d{1,4}")) {
            throw refused(name);
        }
        return Integer.parseInt(text);
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            throw TarnException.unsupported("The character set '" + name + "'", null, "Use UTF-8.")
                    .because(unknown);
        }
    }

    private static TarnException refused(String option) {
        return TarnException.unsupported(
                "The option '" + option + "', as this table has it,", null, "Rewrite the table without it.");
    }
}
