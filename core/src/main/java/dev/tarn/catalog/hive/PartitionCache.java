package dev.tarn.catalog.hive;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.tarn.catalog.Sql;
import dev.tarn.catalog.hive.PartitionRows.Stored;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The partitions that were read lately. The catalog's database still picks them and tells their revisions, so an answer
 * is never stale; the cache only spares reading their descriptors and parameters again.
 */
final class PartitionCache {
    private static final int SHARE_OF_HEAP = 8;
    private static final int BYTES_OF_OBJECTS = 700;
    private static final int BYTES_OF_ITEM = 100;

    private final Cache<Long, Kept> kept = CacheBuilder.newBuilder()
            .maximumWeight(Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP)
            .weigher((Long id, Kept one) -> one.bytes())
            .build();

    /** A rename or a cascade changes partitions through their table, and raises only its version. */
    private record Kept(HivePartition partition, long revision, long tableVersion, int bytes) {}

    private record Head(long id, String name, long revision) {}

    /** In order of name. It is for readers only, since a writer sees states that may never commit. */
    List<HivePartition> read(Sql sql, StoredTable table, Selection selection, int most) {
        List<Head> found = new ArrayList<>();
        PartitionQuery.run(
                sql,
                table,
                selection,
                most,
                "SELECT p.`PART_ID`, p.`PART_NAME`, p.`REVISION` FROM `PARTITIONS` p",
                row -> found.add(new Head(row.getLong(1), row.getString(2), row.getLong(3))));
        found.sort(Comparator.comparing(Head::name));
        List<Head> heads = PartitionRows.first(found, most);
        HivePartition[] partitions = new HivePartition[heads.size()];
        Map<String, Integer> missing = new LinkedHashMap<>();
        for (int i = 0; i < partitions.length; i++) {
            Head head = heads.get(i);
            Kept known = kept.getIfPresent(head.id());
            if (known != null
                    && known.revision() == head.revision()
                    && known.tableVersion() == table.definedVersion()) {
                partitions[i] = known.partition();
            } else {
                missing.put(head.name(), i);
            }
        }
        if (!missing.isEmpty()) {
            Selection rest =
                    missing.size() == heads.size() ? selection : new Selection.Named(List.copyOf(missing.keySet()));
            for (Stored stored : PartitionRows.read(sql, table, rest, most)) {
                int place = Objects.requireNonNull(missing.get(stored.name()));
                partitions[place] = stored.partition();
                kept.put(
                        stored.id(),
                        new Kept(
                                stored.partition(),
                                heads.get(place).revision(),
                                table.definedVersion(),
                                bytes(stored, table)));
            }
        }
        return List.of(partitions);
    }

    /** A rough size, without the columns if they are the table's. */
    private static int bytes(Stored stored, StoredTable table) {
        int bytes = BYTES_OF_OBJECTS
                + 2 * stored.name().length()
                + bytes(stored.partition().parameters());
        StorageDescriptor storage = stored.partition().storage();
        if (storage != null) {
            bytes += storage.columns().equals(table.table().storage().columns())
                    ? 0
                    : BYTES_OF_ITEM * storage.columns().size();
            bytes += storage.serde().equals(table.table().storage().serde())
                    ? 0
                    : bytes(storage.serde().parameters());
            bytes += storage.details().equals(StorageDescriptor.Details.NONE)
                    ? 0
                    : BYTES_OF_ITEM + storage.details().toString().length() * 4;
        }
        return bytes;
    }

    private static int bytes(Map<String, String> parameters) {
        int bytes = 0;
        for (Map.Entry<String, String> pair : parameters.entrySet()) {
            bytes += BYTES_OF_ITEM + pair.getKey().length() + pair.getValue().length();
        }
        return bytes;
    }
}
