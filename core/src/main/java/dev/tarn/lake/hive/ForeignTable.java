package dev.tarn.lake.hive;

import com.google.common.base.Strings;
import dev.tarn.catalog.hive.HiveColumn;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.HiveTable;
import dev.tarn.catalog.hive.StorageDescriptor;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a table of Hive's kind means: its columns, and what holds its rows. Describing one never fails. */
public final class ForeignTable {
    static final String BROKER_NAME = "tarn.broker.name";
    static final String BROKER_PATH = "tarn.broker.path";
    static final String LINK_DATABASE = "tarn.link.database";
    static final String LINK_TABLE = "tarn.link.table";
    static final String COMMENT = "comment";

    public enum Kind {
        HIVE,
        /** Spark's {@code USING}: its parameters hold its schema, its path and its options. */
        SPARK,
        BROKER,
        ICEBERG,
        /** Doris's external table that stands for another table of the metastore. */
        LINK,
        VIEW
    }

    private final HiveTable stored;
    private final Map<String, String> parameters;
    private final List<TableColumn> columns;
    private final int keys;

    public ForeignTable(HiveTable stored) {
        this.stored = stored;
        this.parameters = stored.parameters();
        List<HiveColumn> own = stored.storage().columns();
        boolean placeholder = own.equals(List.of(new HiveColumn("col", "array<string>", "from deserializer")));
        Optional<List<TableColumn>> sparks =
                kind() == Kind.SPARK || placeholder ? SparkSchema.columns(parameters) : Optional.empty();
        this.columns = sparks.orElseGet(() -> Stream.concat(own.stream(), stored.partitionKeys().stream())
                .map(column -> new TableColumn(
                        column.name(), HiveType.parse(column.type()), Strings.nullToEmpty(column.comment())))
                .toList());
        this.keys = Math.max(
                stored.partitionKeys().size(),
                sparks.isEmpty() ? 0 : SparkSchema.partitionColumns(parameters).size());
    }

    public HiveTable stored() {
        return stored;
    }

    public HiveName name() {
        return stored.name();
    }

    public Kind kind() {
        if (stored.isView() || stored.isIceberg()) {
            return stored.isView() ? Kind.VIEW : Kind.ICEBERG;
        }
        if (parameters.containsKey(LINK_TABLE) || parameters.containsKey(BROKER_PATH)) {
            return parameters.containsKey(LINK_TABLE) ? Kind.LINK : Kind.BROKER;
        }
        return provider().equals("hive") ? Kind.HIVE : Kind.SPARK;
    }

    /** Whether its rows are the files in its folders. */
    public boolean isOfFiles() {
        return kind() == Kind.HIVE || kind() == Kind.SPARK || kind() == Kind.BROKER;
    }

    /** As ENGINE names it. */
    public String engine() {
        return kind() == Kind.ICEBERG || kind() == Kind.BROKER ? Names.fold(kind().name()) : "hive";
    }

    /** The partition columns come last. Those of an Iceberg table only repeat its metadata, roughly. */
    public List<TableColumn> columns() {
        return columns;
    }

    public List<Field> fields() {
        return columns.stream().map(TableColumn::field).toList();
    }

    public List<TableColumn> partitionColumns() {
        return columns.subList(ownColumns().size(), columns.size());
    }

    public String comment() {
        return parameters.getOrDefault(COMMENT, "");
    }

    /** The database and the name of the table that a LINK stands for. */
    public List<String> target() {
        return List.of(parameters.getOrDefault(LINK_DATABASE, ""), parameters.getOrDefault(LINK_TABLE, ""));
    }

    /** The query of a VIEW or a LINK. */
    public String query() {
        if (kind() == Kind.LINK) {
            return columns.stream()
                            .map(column -> Names.quote(column.name()))
                            .collect(Collectors.joining(", ", "SELECT ", " FROM "))
                    + target().stream().map(Names::quote).collect(Collectors.joining("."));
        }
        return Strings.nullToEmpty(
                Strings.isNullOrEmpty(stored.view().expanded())
                        ? stored.view().original()
                        : stored.view().expanded());
    }

    /** Where a lone table name in {@link #query} belongs. */
    public String queryDatabase() {
        List<String> path = SparkSchema.numbered(parameters, "view.catalogAndNamespace.part.");
        return path.size() < 2 ? name().database().name() : path.get(path.size() - 1);
    }

    /** What Spark calls the columns of {@link #query}, in the view's order; otherwise empty. */
    public List<String> queryColumns() {
        return SparkSchema.numbered(parameters, "view.query.out.col.");
    }

    @Override
    public String toString() {
        return name().toString();
    }

    List<TableColumn> ownColumns() {
        return columns.subList(0, Math.max(0, columns.size() - keys));
    }

    String provider() {
        return Names.fold(parameters.getOrDefault("spark.sql.sources.provider", "hive"));
    }

    String location() {
        String own = Strings.nullToEmpty(stored.storage().location());
        return kind() == Kind.SPARK ? options(stored.storage()).getOrDefault("path", own) : own;
    }

    /** Spark lists the folders of its older tables, and of those that it was told not to track. */
    public boolean listsPartitions() {
        return kind() != Kind.SPARK || "catalog".equals(parameters.get("spark.sql.partitionProvider"));
    }

    boolean readsSubfolders() {
        return kind() != Kind.SPARK
                || Boolean.parseBoolean(options(stored.storage()).get("recursivefilelookup"));
    }

    boolean isBucketed() {
        return !stored.storage().details().bucketColumns().isEmpty() || SparkSchema.isBucketed(parameters);
    }

    String compression() {
        Map<String, String> options = options(stored.storage());
        return options.getOrDefault("compression", options.getOrDefault("parquet.compression", ""));
    }

    /** Of the table, or of a partition with a format of its own. It refuses what Tarn cannot read rightly. */
    Encoding encoding(StorageDescriptor storage) {
        try {
            requirePlainFiles();
            if (kind() == Kind.SPARK) {
                return Encodings.ofSpark(provider(), options(stored.storage()));
            }
            String serde = Strings.nullToEmpty(storage.serde().library());
            String ofBroker = serde.equals(Encodings.PARQUET_SERDE) ? Encodings.PARQUET_INPUT : Encodings.TEXT_INPUT;
            return Encodings.ofHive(
                    kind() == Kind.BROKER ? ofBroker : String.valueOf(storage.inputFormat()), serde, options(storage));
        } catch (TarnException refusal) {
            throw new TarnException(
                            refusal.code(), "Cannot use the table " + this + ": " + refusal.reason(), refusal.fix())
                    .because(refusal);
        }
    }

    private void requirePlainFiles() {
        if (Boolean.parseBoolean(parameters.get("transactional"))) {
            throw TarnException.unsupported(
                    "A transactional (ACID) table", null, "Copy it into a plain table with Hive.");
        }
        if (parameters.containsKey("storage_handler")) {
            throw TarnException.unsupported(
                    "The storage handler " + Encodings.simpleName(parameters.get("storage_handler")),
                    null,
                    "Copy it into a Parquet table.");
        }
        if (ownColumns().isEmpty() && parameters.keySet().stream().noneMatch(name -> name.startsWith("avro."))) {
            throw TarnException.unsupported(
                    "A table whose columns are not in the metastore", null, "Create it with a list of columns.");
        }
        for (TableColumn key : partitionColumns()) {
            if (!key.type().isReadable() || key.type().shown().isNested()) {
                throw TarnException.unsupported("A partition column of the type " + key.type(), null, "");
            }
        }
    }

    /** Spark's options are the SerDe's alone, in any letter case. */
    private Map<String, String> options(StorageDescriptor storage) {
        Map<String, String> options = new TreeMap<>();
        if (kind() == Kind.SPARK) {
            storage.serde().parameters().forEach((name, value) -> options.put(Names.fold(name), value));
        } else {
            options.putAll(storage.serde().parameters());
            options.putAll(parameters);
        }
        return options;
    }
}
