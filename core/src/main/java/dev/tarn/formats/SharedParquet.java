package dev.tarn.formats;

import com.google.common.collect.Lists;
import dev.tarn.engine.EngineSql;
import dev.tarn.formats.SharedRows.Cells;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gathers Parquet files for another engine. It gets only the columns whose stored form every reader takes alike. */
public final class SharedParquet {
    private static final List<String> INTEGERS = List.of("TINYINT", "SMALLINT", "INTEGER", "BIGINT");
    private static final String ZONED = "TIMESTAMP WITH TIME ZONE";

    /** Hadoop's readers skip such a file even when it is named. */
    private static final Pattern SKIPPED = Pattern.compile("/[._][^/]*$|\\._COPYING_$");

    private final Map<List<Cells>, List<String>> files = new LinkedHashMap<>();

    public void add(String location, List<Cells> columns) {
        files.computeIfAbsent(columns, first -> new ArrayList<>()).add(location);
    }

    public Optional<SharedRows> rows() {
        return files.values().stream().flatMap(List::stream).anyMatch(SKIPPED.asPredicate())
                ? Optional.empty()
                : Optional.of(new SharedRows.Parquet(files));
    }

    /** @param int96Zoned whether timestamps in the old form count as moments */
    public static Cells cells(Footer column, DataType type, boolean int96Zoned) {
        List<Footer> timestamps = new ArrayList<>();
        if (!isPlain(column, type, timestamps)) {
            return new SharedRows.Opaque();
        }
        Set<Boolean> zoned = timestamps.stream()
                .map(node -> node.int96() ? int96Zoned : node.engineType().equals(ZONED))
                .collect(Collectors.toSet());
        return zoned.size() > 1 ? new SharedRows.Opaque() : new SharedRows.Stored(column.name(), zoned.contains(true));
    }

    private static boolean isPlain(Footer node, DataType type, List<Footer> timestamps) {
        String held = node.engineType();
        if (type.is(DataType.Kind.DATETIME)) {
            timestamps.add(node);
        }
        return !node.repeated()
                && switch (type.kind()) {
                    case BOOLEAN, FLOAT, DOUBLE, DECIMAL, DATE, CHAR, VARCHAR, STRING, VARBINARY ->
                        held.equals(EngineSql.type(type));
                    case TINYINT, SMALLINT, INT, BIGINT ->
                        INTEGERS.subList(0, INTEGERS.indexOf(EngineSql.type(type)) + 1)
                                .contains(held);
                    case DATETIME -> List.of("TIMESTAMP", "TIMESTAMP_MS", ZONED).contains(held);
                    case ARRAY -> node.isList() && hasPlainParts(node.children().get(0), type, timestamps);
                    case MAP -> node.isMap() && hasPlainParts(node.children().get(0), type, timestamps);
                    case STRUCT -> node.isStruct() && hasMembersOf(node, type) && hasPlainParts(node, type, timestamps);
                    default -> false;
                };
    }

    private static boolean hasMembersOf(Footer struct, DataType type) {
        return Lists.transform(struct.children(), Footer::name).equals(Lists.transform(type.children(), Field::name));
    }

    private static boolean hasPlainParts(Footer group, DataType type, List<Footer> timestamps) {
        return group.children().size() == type.children().size()
                && IntStream.range(0, type.children().size())
                        .allMatch(i -> isPlain(group.children().get(i), type.child(i), timestamps));
    }
}
