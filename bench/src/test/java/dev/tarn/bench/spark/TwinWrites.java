package dev.tarn.bench.spark;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Database;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.Table;
import dev.tarn.check.CheckReport;
import dev.tarn.engine.Engine;
import dev.tarn.engine.EngineConnection;
import dev.tarn.query.scan.FileReader;
import dev.tarn.schema.BucketHash;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableDefinition;
import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.session.Settings;
import dev.tarn.session.Warehouse;
import dev.tarn.types.Bitmap;
import dev.tarn.types.DataType;
import dev.tarn.types.Hll;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;

/** A warehouse with two databases, of which Tarn writes one and Spark the other. Both get the same statements. */
final class TwinWrites implements AutoCloseable {
    private static final String LOCAL = "by_tarn";
    private static final String REMOTE = "by_spark";
    private static final String FAILURE = "--! ";
    private static final Pattern SENT = Pattern.compile("(?s)(INSERT|CREATE TABLE) .*\\bSELECT\\b.*");
    private static final Pattern CREATED = Pattern.compile("CREATE TABLE (\\w+)");
    private static final Pattern NAME_FROM_SPARK = Pattern.compile(".*/\\d+-[-0-9a-f]{36}\\.parquet");

    final Warehouse warehouse;
    final Session local;
    final Session spark;
    private final Catalog catalog;
    private final Engine engine;
    private final EngineConnection connection;

    TwinWrites(Path directory, String url) {
        warehouse = Warehouse.open(directory.resolve("data"), Settings.defaults(), BothEngines.SPARK);
        catalog = Catalog.open(directory.resolve("data"));
        engine = new Engine(1L << 28, 1, directory.resolve("spill"));
        connection = engine.connect();
        local = warehouse.session();
        spark = warehouse.session();
        run(local, "SET GLOBAL spark_url = '" + url + "'", "CREATE DATABASE " + LOCAL, "USE " + LOCAL);
        run(spark, "SET engine = 'spark'", "CREATE DATABASE " + REMOTE, "USE " + REMOTE);
    }

    /** Gives the last statement's rows. */
    static List<List<Object>> run(Session session, String... statements) {
        List<List<Object>> rows = List.of();
        for (String statement : statements) {
            try (Result result = session.execute(statement)) {
                rows = result.toList();
            }
        }
        return rows;
    }

    /** Runs a script of the resources. Under a statement, {@code --! text} is text that its error contains. */
    void assertAlikeAfterEachStatementOf(String script) throws IOException {
        String text = Resources.toString(Resources.getResource(getClass(), "writes/" + script), StandardCharsets.UTF_8);
        Matcher step = Pattern.compile("(?s)\\s*(.*?);\n(?:" + FAILURE + "([^\n]*))?")
                .matcher(text.replaceAll("(?m)^-- .*", ""));
        SoftAssertions.assertSoftly(softly -> {
            while (step.find()) {
                String statement = step.group(1);
                String expected = outcome(local, statement);
                softly.assertThat(expected)
                        .as(statement)
                        .contains(Objects.requireNonNullElse(step.group(2), "affected"));
                Set<Long> before = files().stream().map(DataFile::id).collect(Collectors.toSet());
                String found = outcome(spark, statement).replace(REMOTE, LOCAL);
                // The id of the transaction that has a label differs.
                softly.assertThat(found.replaceAll("\\[\\d+]", ""))
                        .as(statement)
                        .isEqualTo(expected.replaceAll("\\[\\d+]", ""));
                keepFilesOfNewTable(statement);
                if (SENT.matcher(statement).matches() || statement.equals("COMMIT")) {
                    softly.assertThat(tablets(REMOTE)).as(statement).isEqualTo(tablets(LOCAL));
                    softly.assertThat(files())
                            .as("Spark has written each new file of " + statement)
                            .filteredOn(file -> !before.contains(file.id()))
                            .allMatch(TwinWrites::isFromSpark);
                }
            }
        });
        assertSound();
    }

    /** It verifies checksums, bounds, filters, order, routing, keys and rollups, and finds files that nothing lists. */
    void assertSound() {
        CheckReport report = warehouse.check();
        assertThat(report.problems()).as(report.toString()).isEmpty();
    }

    static boolean isFromSpark(DataFile file) {
        return !file.isInline() && NAME_FROM_SPARK.matcher(file.stored().path()).matches();
    }

    /** Those of Spark's database, with the rollups'. */
    List<DataFile> files() {
        return files(REMOTE);
    }

    List<DataFile> localFiles() {
        return files(LOCAL);
    }

    Catalog catalog() {
        return catalog;
    }

    EngineConnection engine() {
        return connection;
    }

    private List<DataFile> files(String database) {
        try (Snapshot snapshot = catalog.snapshot()) {
            return tables(snapshot, database)
                    .flatMap(table -> table.partitions().stream())
                    .flatMap(partition -> partition.allFiles().stream())
                    .toList();
        }
    }

    /** Compaction runs in Tarn, and its files would be taken for those of a statement. */
    private void keepFilesOfNewTable(String statement) {
        Matcher created = CREATED.matcher(statement);
        if (created.lookingAt()) {
            run(spark, "ALTER TABLE " + created.group(1) + " SET ('disable_auto_compaction' = 'true')");
        }
    }

    private static String outcome(Session session, String statement) {
        try (Result result = session.execute(statement)) {
            return result.affectedRows() + " affected";
        } catch (TarnException failure) {
            return failure.code() + ": " + failure.getMessage();
        }
    }

    /** The rows of each tablet of each index, tombstones too. RANDOM buckets count as one. */
    private Map<String, List<String>> tablets(String database) {
        Map<String, List<String>> tablets = new TreeMap<>();
        try (Snapshot snapshot = catalog.snapshot()) {
            tables(snapshot, database)
                    .flatMap(table -> Stream.concat(Stream.of(table), table.rollups().stream()))
                    .forEach(index -> index.partitions().forEach(partition -> read(index, partition, tablets)));
        }
        tablets.values().forEach(Collections::sort);
        return tablets;
    }

    private void read(Table index, Partition partition, Map<String, List<String>> tablets) {
        TableDefinition table = index.definition();
        List<Column> columns = table.model().storedColumns();
        String name = index.name() + " " + index.rollupName().orElse("") + " " + partition.name() + " ";
        tablets.put(name + partition.definition().bounds(), new ArrayList<>());
        if (partition.files().isEmpty()) {
            return;
        }
        String rows = new FileReader(catalog.storage(), connection).merged(table, partition.files(), columns);
        for (List<Object> row : connection
                .query(rows, columns.stream().map(Column::field).toList())
                .toList()) {
            List<Object> hashed = new ArrayList<>();
            table.hashColumns().forEach(column -> hashed.add(row.get(columns.indexOf(column))));
            int bucket = BucketHash.bucket(
                    BucketHash.of(table.hashColumns(), hashed),
                    partition.definition().buckets());
            boolean counted = partition.files().stream()
                    .anyMatch(file -> file.statistics().rowsByBucket().containsKey(bucket));
            tablets.computeIfAbsent(
                            name + bucket + (counted || hashed.isEmpty() ? "" : ", which no file lists"),
                            first -> new ArrayList<>())
                    .add(IntStream.range(0, row.size())
                            .mapToObj(i -> text(row.get(i), columns.get(i).type()))
                            .collect(Collectors.joining("|")));
        }
    }

    /** The bytes of a sketch depend on the order of its values. */
    private static String text(Object value, DataType type) {
        return switch (value == null ? DataType.Kind.NULL : type.kind()) {
            case BITMAP ->
                Arrays.toString(Bitmap.decode((String) value).values().toArray());
            case HLL -> Long.toString(Hll.decode((String) value).estimate());
            default -> String.valueOf(value);
        };
    }

    private static Stream<Table> tables(Snapshot snapshot, String name) {
        Database database = snapshot.database(name).orElseThrow();
        return database.entries().stream().flatMap(entry -> database.table(entry.name()).stream());
    }

    @Override
    public void close() {
        try (warehouse;
                catalog;
                engine;
                connection;
                local) {
            spark.close();
        }
    }
}
