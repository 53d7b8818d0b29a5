package dev.tarn.session.statements;

import static java.util.stream.Collectors.joining;

import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Table;
import dev.tarn.query.bind.Namespace;
import dev.tarn.schema.Column;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.PartitionText;
import dev.tarn.schema.Partitioning;
import dev.tarn.session.variables.Encoding;
import dev.tarn.types.DataType;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SCHEMATA, TABLES, VIEWS and PARTITIONS of {@code information_schema}, and SHOW TABLE STATUS. */
final class SchemaTables {
    private record Part(Described owner, Table table, Partition partition, int position) {}

    private final Supplier<List<Described>> described;
    private final StatementContext context;

    SchemaTables(Supplier<List<Described>> described, StatementContext context) {
        this.described = described;
        this.context = context;
    }

    /** The three columns that most of the tables start with. */
    static <T> Listing<T> naming(Function<T, Described> table) {
        return new Listing<T>()
                .fixed(Namespace.INTERNAL, "TABLE_CATALOG")
                .text("TABLE_SCHEMA", item -> table.apply(item).database())
                .text("TABLE_NAME", item -> table.apply(item).name());
    }

    SystemTable<?> schemata() {
        Listing<String> listing = new Listing<String>()
                .fixed(Namespace.INTERNAL, "CATALOG_NAME")
                .text("SCHEMA_NAME", name -> name)
                .fixed(Encoding.CHARACTER_SET, "DEFAULT_CHARACTER_SET_NAME")
                .fixed(Encoding.COLLATION, "DEFAULT_COLLATION_NAME")
                .fixed(null, "SQL_PATH")
                .fixed("NO", "DEFAULT_ENCRYPTION");
        return new SystemTable<>(listing, () -> Schemas.databaseNames(context));
    }

    SystemTable<?> tables() {
        Listing<Described> listing =
                SchemaTables.<Described>naming(table -> table).text("TABLE_TYPE", Described::type);
        return new SystemTable<>(status(listing, SchemaTables::standardName), described);
    }

    SystemTable<?> tableStatus() {
        return new SystemTable<>(
                status(new Listing<Described>().text("Name", Described::name), name -> name), described);
    }

    SystemTable<?> views() {
        Listing<Described> listing = SchemaTables.<Described>naming(view -> view)
                .text(
                        "VIEW_DEFINITION",
                        view -> view.rights().allows(Privilege.SHOW_VIEW, view.securable())
                                ? view.query().orElse("")
                                : "")
                .fixed("NONE", "CHECK_OPTION")
                .fixed("NO", "IS_UPDATABLE")
                .fixed(null, "DEFINER")
                .fixed("DEFINER", "SECURITY_TYPE")
                .fixed(Encoding.CHARACTER_SET, "CHARACTER_SET_CLIENT")
                .fixed(Encoding.COLLATION, "COLLATION_CONNECTION");
        return new SystemTable<>(
                listing,
                () -> described.get().stream()
                        .filter(view -> view.query().isPresent())
                        .toList());
    }

    SystemTable<?> partitions() {
        Listing<Part> listing = naming(Part::owner)
                .text("PARTITION_NAME", part -> part.partition().name())
                .fixed(null, "SUBPARTITION_NAME")
                .number("PARTITION_ORDINAL_POSITION", Part::position)
                .absent(DataType.BIGINT, "SUBPARTITION_ORDINAL_POSITION")
                .text(
                        "PARTITION_METHOD",
                        part -> method(part.table().definition().partitioning()))
                .fixed(null, "SUBPARTITION_METHOD")
                .text(
                        "PARTITION_EXPRESSION",
                        part -> part.table().definition().partitionColumns().stream()
                                .map(Column::name)
                                .collect(joining(", ")))
                .fixed(null, "SUBPARTITION_EXPRESSION")
                .text(
                        "PARTITION_DESCRIPTION",
                        part -> new PartitionText(part.table().definition().partitionColumns())
                                .describe(part.partition().definition().bounds()))
                .number("TABLE_ROWS", part -> part.partition().rows())
                .number(
                        "AVG_ROW_LENGTH",
                        part -> part.partition().bytes()
                                / Math.max(1, part.partition().rows()))
                .number("DATA_LENGTH", part -> part.partition().bytes())
                .absent(DataType.BIGINT, "MAX_DATA_LENGTH", "INDEX_LENGTH", "DATA_FREE")
                .absent(DataType.DATETIME, "CREATE_TIME")
                .time(
                        "UPDATE_TIME",
                        part -> part.partition().visibleTime(),
                        context.now().getZone())
                .absent(DataType.DATETIME, "CHECK_TIME")
                .absent(DataType.BIGINT, "CHECKSUM")
                .fixed("", "PARTITION_COMMENT", "NODEGROUP", "TABLESPACE_NAME")
                .number("PARTITION_ID", part -> part.partition().id())
                .number("BUCKET_NUM", part -> part.partition().definition().buckets())
                .number("VISIBLE_VERSION", part -> part.partition().visibleVersion());
        return new SystemTable<>(
                listing,
                () -> described.get().stream()
                        .filter(Described::isWhollyVisible)
                        .flatMap(owner -> owner.table().stream().flatMap(table -> parts(owner, table)))
                        .toList());
    }

    private Listing<Described> status(Listing<Described> listing, UnaryOperator<String> name) {
        return listing.text(name.apply("Engine"), Described::engine)
                .absent(DataType.BIGINT, name.apply("Version"))
                .fixed(null, name.apply("Row_format"))
                .column(name.apply("Rows"), DataType.BIGINT, ofTable(Table::rows))
                .column(
                        name.apply("Avg_row_length"),
                        DataType.BIGINT,
                        ofTable(table -> bytes(table) / Math.max(1, table.rows())))
                .column(name.apply("Data_length"), DataType.BIGINT, ofTable(SchemaTables::bytes))
                .absent(
                        DataType.BIGINT,
                        name.apply("Max_data_length"),
                        name.apply("Index_length"),
                        name.apply("Data_free"),
                        name.apply("Auto_increment"))
                .absent(DataType.DATETIME, name.apply("Create_time"))
                .time(
                        name.apply("Update_time"),
                        SchemaTables::lastWrite,
                        context.now().getZone())
                .absent(DataType.DATETIME, name.apply("Check_time"))
                .fixed(Encoding.COLLATION, name.apply("Collation"))
                .absent(DataType.BIGINT, name.apply("Checksum"))
                .fixed("", name.apply("Create_options"))
                .text(name.apply("Comment"), Described::comment);
    }

    private static String standardName(String shown) {
        return (List.of("Rows", "Collation", "Comment").contains(shown) ? "TABLE_" : "")
                + shown.toUpperCase(Locale.ROOT);
    }

    private static Function<Described, @Nullable Long> ofTable(Function<Table, Long> measure) {
        return table -> table.table().map(measure).orElse(null);
    }

    private static long bytes(Table table) {
        return table.regularPartitions().stream().mapToLong(Partition::bytes).sum();
    }

    private static @Nullable Instant lastWrite(Described described) {
        return described.table().stream()
                .flatMap(table -> table.regularPartitions().stream())
                .map(Partition::visibleTime)
                .max(Comparator.naturalOrder())
                .orElse(null);
    }

    private static String method(Partitioning partitioning) {
        return partitioning.isPartitioned() ? partitioning.kind().name() : "UNPARTITIONED";
    }

    private static Stream<Part> parts(Described owner, Table table) {
        List<Partition> sorted = table.regularPartitions().stream()
                .sorted(Comparator.comparing(Partition::definition, PartitionDefinition.BY_BOUNDS))
                .toList();
        return IntStream.range(0, sorted.size()).mapToObj(i -> new Part(owner, table, sorted.get(i), i + 1));
    }
}
