package dev.tarn.lake.iceberg;

import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.formats.Footer;
import dev.tarn.types.TarnException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types.NestedField;

/** Reads Parquet files of a table, with one scan for those that have the same schema. */
final class FileGroups {
    /** What a scan of some of the files selects besides their columns, and which rows it keeps. */
    interface Extras {
        /**
         * @param members the indexes of the scan's files; {@code file_index} counts them
         * @param from the rest of the SELECT
         */
        String complete(List<Integer> members, String from);
    }

    private record Group(Footer footer, List<String> values, boolean marked) {}

    private final Table table;
    private final TableIo io;
    private final EngineConnection engine;

    FileGroups(Table table, TableIo io, EngineConnection engine) {
        this.table = table;
        this.io = io;
        this.engine = engine;
    }

    /** The stored form of the columns, from at least one file. Files that are marked are scanned apart from others. */
    String select(List<? extends ContentFile<?>> files, List<NestedField> columns, IntPredicate marked, Extras extras) {
        files.forEach(FileGroups::requirePlainParquet);
        List<Path> paths = io.local(files);
        List<Footer> footers = Footer.of(paths, engine);
        String mapping = table.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
        MappedFields names =
                mapping == null ? null : NameMappingParser.fromJson(mapping).asMappedFields();
        Map<Group, List<Integer>> groups = new LinkedHashMap<>();
        for (int i = 0; i < files.size(); i++) {
            FieldMapping fields = new FieldMapping(footers.get(i), names, identityValues(files.get(i)));
            List<String> values = columns.stream()
                    .map(column -> fields.value(column) + " AS " + IcebergTypes.column(column.fieldId()))
                    .toList();
            groups.computeIfAbsent(new Group(footers.get(i), values, marked.test(i)), group -> new ArrayList<>())
                    .add(i);
        }
        StringJoiner all = new StringJoiner(" UNION ALL ");
        groups.forEach((group, members) -> all.add("SELECT " + String.join(", ", group.values())
                + extras.complete(
                        members,
                        " FROM "
                                + group.footer()
                                        .scan(members.stream().map(paths::get).toList()))));
        return all.toString();
    }

    /** A number for each of a scan's files, as SQL. */
    static String perFile(List<Integer> members, IntToLongFunction number) {
        return EngineSql.perFile(members.stream().map(number::applyAsLong).toList());
    }

    /** Equal for the files of one partition. */
    static List<Object> partitionOf(ContentFile<?> file) {
        List<Object> values = new ArrayList<>(List.of(file.specId()));
        for (int i = 0; i < file.partition().size(); i++) {
            values.add(Optional.ofNullable(file.partition().get(i, Object.class)));
        }
        return values;
    }

    private Map<Integer, Object> identityValues(ContentFile<?> file) {
        List<PartitionField> fields =
                Objects.requireNonNull(table.specs().get(file.specId())).fields();
        Map<Integer, Object> values = new HashMap<>();
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).transform().isIdentity()) {
                values.put(fields.get(i).sourceId(), file.partition().get(i, Object.class));
            }
        }
        return values;
    }

    private static void requirePlainParquet(ContentFile<?> file) {
        if (file.format() != FileFormat.PARQUET || file.keyMetadata() != null) {
            String kind =
                    file.keyMetadata() != null ? "encrypted" : file.format().name();
            throw TarnException.unsupported(
                    "The " + kind + " file '" + file.location() + "' in an Iceberg table",
                    null,
                    "Rewrite the table as plain Parquet.");
        }
    }
}
