package dev.tarn.lake.hive;

import com.google.common.collect.Maps;
import dev.tarn.catalog.hive.HiveInserts;
import dev.tarn.engine.EngineSql;
import dev.tarn.formats.InputFile;
import dev.tarn.formats.RowSource;
import dev.tarn.formats.SharedParquet;
import dev.tarn.formats.SharedRows;
import dev.tarn.formats.TableSource;
import dev.tarn.formats.WantedRows;
import dev.tarn.storage.LakeFiles;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table of files, for a query. Only the wanted partitions are fetched and listed. */
record HiveSource(ForeignTable table, HiveLake lake) implements TableSource {
    private static final int LISTINGS_WITHOUT_LOCK = 3;

    private record Listing(int partitions, List<TableFiles.Part> chosen) {}

    private record Member(Path path, List<@Nullable Object> partition) {}

    private record Batch(LakeFiles place, Encoding encoding) {}

    @Override
    public List<Field> fields() {
        return table.fields();
    }

    @Override
    public Read read(Supplier<WantedRows> wanted) {
        table.encoding(table.stored().storage());
        Listing listing = settled(wanted);
        Map<Batch, List<TableFiles.Part>> batches = new LinkedHashMap<>();
        listing.chosen()
                .forEach(part -> batches.computeIfAbsent(
                                new Batch(part.folder().files(), part.encoding()), batch -> new ArrayList<>())
                        .add(part));
        Map<FileRead.Shape, List<Member>> groups = new LinkedHashMap<>();
        long rows = 0;
        for (Map.Entry<Batch, List<TableFiles.Part>> batch : batches.entrySet()) {
            Iterator<FileRead> reads = open(
                            batch.getKey(),
                            batch.getValue().stream()
                                    .flatMap(part -> part.files().stream())
                                    .toList())
                    .iterator();
            for (TableFiles.Part part : batch.getValue()) {
                List<@Nullable Object> values =
                        PartitionValues.parse(part.values(), table.partitionColumns(), lake.zone());
                for (int i = 0; i < part.files().size(); i++) {
                    FileRead read = reads.next();
                    rows += read.estimatedRows();
                    if (read.estimatedRows() > 0) {
                        groups.computeIfAbsent(read.shape(), shape -> new ArrayList<>())
                                .add(new Member(read.path(), values));
                    }
                }
            }
        }
        String detail = (table.partitionColumns().isEmpty()
                        ? ""
                        : "partitions=" + listing.chosen().size() + "/" + listing.partitions() + " ")
                + "files="
                + groups.values().stream().mapToInt(List::size).sum();
        return new Read(new RowSource(sql(groups), fields(), rows), detail);
    }

    @Override
    public Optional<SharedRows> share(Supplier<WantedRows> wanted) {
        table.encoding(table.stored().storage());
        SharedParquet shared = new SharedParquet();
        for (TableFiles.Part part : settled(wanted).chosen()) {
            if (!(part.encoding() instanceof Encoding.Parquet parquet)) {
                return Optional.empty();
            }
            List<@Nullable Object> values = PartitionValues.parse(part.values(), table.partitionColumns(), lake.zone());
            Iterator<List<SharedRows.Cells>> held = new ParquetReads(
                            parquet, table.ownColumns(), lake.engine(), lake.zone())
                    .share(inputs(part.folder().files(), part.files()))
                    .iterator();
            for (LakeFiles.Entry file : part.files()) {
                List<SharedRows.Cells> columns = new ArrayList<>(held.next());
                values.forEach(value -> columns.add(new SharedRows.Fixed(value)));
                shared.add(file.location(), columns);
            }
        }
        return shared.rows();
    }

    private List<String> chosen(Map<String, List<@Nullable Object>> all, Supplier<WantedRows> wanted) {
        WantedRows limits = all.isEmpty() ? WantedRows.ALL : wanted.get();
        int own = table.ownColumns().size();
        return List.copyOf(Maps.filterValues(all, values -> PartitionValues.isWanted(values, own, limits))
                .keySet());
    }

    private static List<InputFile> inputs(LakeFiles place, List<LakeFiles.Entry> entries) {
        Iterator<Path> local = place.read(entries).iterator();
        List<InputFile> inputs = new ArrayList<>();
        entries.forEach(entry -> inputs.add(
                new InputFile(local.next(), entry.key(), entry.bytes(), FileTime.from(entry.modified()), Map.of())));
        return inputs;
    }

    /** A listing takes time, and one during which an INSERT committed may hold a part of its files. */
    private Listing settled(Supplier<WantedRows> wanted) {
        HiveInserts inserts = lake.hive().inserts();
        for (int attempt = 0; attempt < LISTINGS_WITHOUT_LOCK; attempt++) {
            long version = inserts.version(table.stored().id());
            Listing listing = list(wanted);
            if (inserts.version(table.stored().id()) == version) {
                return listing;
            }
        }
        return lake.hive().locks().holding(table.name(), () -> list(wanted));
    }

    /** Old files cease to be hidden once they are deleted, and new ones may come, so it asks before and after. */
    private Listing list(Supplier<WantedRows> wanted) {
        Predicate<String> before = lake.lake().hiddenFiles();
        TableFiles files = new TableFiles(table, lake);
        Map<String, List<@Nullable Object>> all = files.values();
        List<TableFiles.Part> parts = files.parts(chosen(all, wanted));
        Predicate<String> hidden = before.or(lake.lake().hiddenFiles());
        return new Listing(
                all.size(), parts.stream().map(part -> part.without(hidden)).toList());
    }

    private List<FileRead> open(Batch batch, List<LakeFiles.Entry> entries) {
        if (entries.isEmpty()) {
            return List.of();
        }
        List<InputFile> inputs = inputs(batch.place(), entries);
        return batch.encoding() instanceof Encoding.Text text
                ? new TextReads(text, table.ownColumns(), lake.lake().scratch(), lake.engine(), lake.zone())
                        .open(inputs)
                : new ParquetReads((Encoding.Parquet) batch.encoding(), table.ownColumns(), lake.engine(), lake.zone())
                        .open(inputs);
    }

    private String sql(Map<FileRead.Shape, List<Member>> groups) {
        if (groups.isEmpty()) {
            return select(fields().stream()
                            .map(field -> EngineSql.literal(null, field.type()))
                            .toList()) + " WHERE false";
        }
        StringJoiner all = new StringJoiner(" UNION ALL ");
        groups.forEach((shape, members) -> {
            List<String> values = new ArrayList<>(shape.values());
            IntStream.range(0, table.partitionColumns().size())
                    .forEach(key -> values.add(partitionValue(key, members)));
            all.add(select(values) + " FROM "
                    + shape.from(members.stream().map(Member::path).toList()));
        });
        return all.toString();
    }

    private String partitionValue(int key, List<Member> members) {
        DataType type = table.partitionColumns().get(key).type().shown();
        List<String> values = members.stream()
                .map(member -> EngineSql.literal(member.partition().get(key), type))
                .toList();
        return values.stream().distinct().count() == 1
                ? values.get(0)
                : "[" + String.join(", ", values) + "][CAST(file_index AS BIGINT) + 1]";
    }

    static String select(List<String> values) {
        return IntStream.range(0, values.size())
                .mapToObj(i -> values.get(i) + " AS " + RowSource.column(i))
                .collect(Collectors.joining(", ", "SELECT ", ""));
    }
}
