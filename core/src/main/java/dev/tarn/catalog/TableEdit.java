package dev.tarn.catalog;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * Changes to one table's files that are not committed yet, and the table as they leave it. {@link Change#edit} commits
 * them. One that deletes or retires must be made and committed within one turn in the table's {@link WriteQueues queue}.
 */
public final class TableEdit {
    /** New files get ids and runs from here on, above all committed ones, until the commit gives them real ones. */
    static final long FIRST_NEW_ID = 1L << 62;

    /** A partition as it was, and the files of all its indexes as they are now. */
    record Edited(Partition before, Map<Long, DataFile> files) {}

    private final Table base;
    private final Map<Long, Edited> edited = new TreeMap<>();
    private final Set<Long> written = new HashSet<>();
    private final Map<Long, Partition> known = new HashMap<>();
    private long nextId = FIRST_NEW_ID;

    public TableEdit(Table base) {
        this.base = base;
    }

    public TableEdit copy() {
        TableEdit copy = new TableEdit(base);
        edited.forEach((id, partition) ->
                copy.edited.put(id, new Edited(partition.before(), new HashMap<>(partition.files()))));
        copy.written.addAll(written);
        copy.nextId = nextId;
        return copy;
    }

    /** The table without the changes. */
    public Table base() {
        return base;
    }

    /** The table with the changes so far. */
    public Table table() {
        if (edited.isEmpty()) {
            return base;
        }
        Map<Long, Partition> all = new TreeMap<>();
        base.partitions().forEach(partition -> all.put(partition.id(), partition));
        edited.forEach((id, partition) -> all.put(
                id, partition.before().holding(List.copyOf(partition.files().values()), base.indexId())));
        return base.withPartitions(List.copyOf(all.values()));
    }

    /** Whether any rows changed, and not only the files that hold them. */
    boolean wroteRows() {
        return !written.isEmpty();
    }

    /**
     * Adds the newest rows, and gives their files with ids. A partition that the table lacks must be made by the same
     * commit.
     */
    public List<DataFile> add(NewRun run) {
        run.partitions()
                .forEach(
                        partition -> known().putIfAbsent(partition.id(), partition.holding(List.of(), base.indexId())));
        run.files().forEach(file -> written.add(file.partitionId()));
        return list(run.files(), nextId);
    }

    /** Marks more of a file's rows as deleted. A file that has no others retires. */
    public void delete(DataFile file, DeletedRows rows) {
        written.add(file.partitionId());
        filesOf(file.partitionId()).computeIfPresent(file.id(), (id, now) -> {
            DataFile rest = now.withDeleted(now.deleted().plus(rows));
            return rest.rows() == 0 ? null : rest;
        });
    }

    /** Takes a file and its rows out of the table. */
    public void retire(DataFile file) {
        written.add(file.partitionId());
        filesOf(file.partitionId()).remove(file.id());
    }

    /** Stores the same rows in other files, which take the place of the newest input. No visible version changes. */
    public List<DataFile> replace(List<DataFile> inputs, NewRun outputs) {
        inputs.forEach(file -> filesOf(file.partitionId()).remove(file.id()));
        return list(
                outputs.files(), inputs.stream().mapToLong(DataFile::run).max().orElse(nextId));
    }

    /** Gives each partition the files that it has in this older state of the table. */
    public void restore(Table older) {
        if (older.definedVersion() != base.definedVersion()) {
            throw new StaleSnapshotException(base.qualifiedName());
        }
        for (Partition partition : older.partitions()) {
            Map<Long, DataFile> files = filesOf(partition.id());
            Map<Long, DataFile> present = new HashMap<>(files);
            files.clear();
            for (DataFile file : partition.allFiles()) {
                DataFile same = present.get(file.id());
                // Deleted rows only ever grow, so a file that gets some back is listed anew.
                DataFile kept = same != null && same.deleted().equals(file.deleted())
                        ? same
                        : file.listedAs(nextId++, file.run());
                files.put(kept.id(), kept);
            }
            written.add(partition.id());
        }
    }

    Collection<Edited> edited() {
        return edited.values();
    }

    boolean wroteTo(Partition partition) {
        return written.contains(partition.id());
    }

    long newIds() {
        return nextId - FIRST_NEW_ID;
    }

    private List<DataFile> list(List<DataFile> files, long run) {
        List<DataFile> listed = new ArrayList<>();
        for (DataFile file : files) {
            DataFile withId = file.listedAs(nextId++, run);
            filesOf(file.partitionId()).put(withId.id(), withId);
            listed.add(withId);
        }
        return listed;
    }

    private Map<Long, DataFile> filesOf(long partitionId) {
        return edited.computeIfAbsent(partitionId, id -> {
                    Partition before = Objects.requireNonNull(known().get(id));
                    Map<Long, DataFile> files = new HashMap<>();
                    before.allFiles().forEach(file -> files.put(file.id(), file));
                    return new Edited(before, files);
                })
                .files();
    }

    private Map<Long, Partition> known() {
        if (known.isEmpty()) {
            base.partitions().forEach(partition -> known.put(partition.id(), partition));
        }
        return known;
    }
}
