package dev.tarn.catalog;

import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.TableDefinition;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The changes of one commit. Each is checked against the catalog as it is now, not as the statement saw it. DDL on a
 * table that other DDL has changed meanwhile throws {@link StaleSnapshotException}.
 */
public final class Change {
    private final Transaction transaction;
    private final Locks locks;
    private final Journal journal;
    private final GlobalChanges globals;
    private final TableChanges tables;
    private final PartitionChanges partitions;
    private final FileChanges files;
    private final ParkedWrites parked;

    Change(Transaction transaction, Locks locks, Journal journal) {
        this.transaction = transaction;
        this.locks = locks;
        this.journal = journal;
        this.globals = new GlobalChanges(transaction);
        this.tables = new TableChanges(transaction);
        this.partitions = new PartitionChanges(transaction);
        this.files = new FileChanges(transaction);
        this.parked = new ParkedWrites(transaction.sql());
    }

    /** For IF NOT EXISTS, which a snapshot cannot decide while others write. */
    public boolean hasDatabase(String name) {
        return globals.hasDatabase(name);
    }

    public boolean hasLakeCatalog(String name) {
        return globals.hasLakeCatalog(name);
    }

    public boolean hasRelation(Database database, String name) {
        return tables.exists(database, name);
    }

    public void createDatabase(String name, Map<String, String> properties) {
        globals.createDatabase(name, properties);
    }

    /** Drops its tables and views too. */
    public void dropDatabase(Database database) {
        tables.dropAll(database.id());
        globals.dropDatabase(database);
    }

    public void createLakeCatalog(LakeCatalog catalog) {
        globals.createLakeCatalog(catalog);
    }

    /** Its files stay where they are. */
    public void dropLakeCatalog(LakeCatalog catalog) {
        globals.dropLakeCatalog(catalog.name());
    }

    /** The way to change users and roles, if they are still as the statement saw them. */
    public AccountChanges accounts(Accounts seen) {
        return new AccountChanges(transaction, seen);
    }

    /** Null takes the variable back to its default. */
    public void setVariable(String name, @Nullable String value) {
        globals.setVariable(name, value);
    }

    /** Creates the table with its tablets and their replicas. */
    public Table createTable(
            Database database, String name, TableDefinition definition, List<PartitionDefinition> partitions) {
        Table table = tables.draft(database, name, definition, partitions);
        createTable(database, table);
        return table;
    }

    /** The same for a table from {@link Catalog#draftTable}. */
    public void createTable(Database database, Table draft) {
        tables.createTable(database, draft);
        partitions.insert(draft, draft.partitions());
        transaction.placements().tables.add(draft.id());
        requireEveryReplica();
    }

    public void createView(Database database, String name, ViewDefinition definition) {
        tables.createView(database, name, definition);
    }

    public void drop(Relation relation) {
        tables.drop(relation);
    }

    public void addPartitions(Table table, List<PartitionDefinition> added) {
        tables.redefine(table);
        partitions.insert(table, partitions.draft(added));
    }

    /** Without this, a new partition needs only a majority of its replicas, so that a load can make one. */
    public void requireEveryReplica() {
        transaction.placements().strict = true;
    }

    public void dropPartitions(Table table, List<Partition> dropped) {
        tables.redefine(table);
        partitions.delete(table, dropped, Instant.EPOCH);
    }

    /** Gives each partition a new definition and id, and leaves it its files. */
    public void exchangePartitions(Table table, List<Partition> old, List<PartitionDefinition> definitions) {
        dropPartitions(table, old);
        for (int i = 0; i < old.size(); i++) {
            partitions.adopt(table, definitions.get(i), old.get(i).id(), transaction.version());
        }
    }

    /** Gives tables these names in their database, which they may take from each other. */
    public void move(Database database, Map<String, Table> byNewName) {
        byNewName.values().forEach(tables::detach);
        byNewName.forEach((name, table) -> tables.attach(table.id(), database, name));
    }

    public RecycleBin recycleBin() {
        return new RecycleBin(transaction);
    }

    /** Replaces the partitions with empty ones under new ids, so that writes begun on the old ones are refused. */
    public void truncate(Table table, List<Partition> emptied) {
        dropPartitions(table, emptied);
        addPartitions(
                table, emptied.stream().map(Partition::definition).distinct().toList());
    }

    /** Publishes an edit of a table's files. It fails with CONFLICT if the table or one of the partitions is gone. */
    public void edit(TableEdit edit) {
        for (TableEdit.Edited partition : edit.edited()) {
            requireClaims(partition.files().values());
            journal.noteWrite(edit.base(), partition.before());
        }
        files.apply(edit);
    }

    public Alterations alterations() {
        return new Alterations(transaction);
    }

    public LoadChanges loads() {
        return new LoadChanges(transaction.sql(), transaction.time());
    }

    public void addCopyErrors(Map<CopyErrors.BadFile, List<CopyErrors.BadRow>> files) {
        CopyErrors.add(transaction.sql(), files);
    }

    /** Keeps the files, which share one folder, for a later commit. */
    public void park(long ticket, Table table, ParkedWrites.Parked write) {
        requireClaims(write.files());
        table.partitions().forEach(partition -> journal.noteWrite(table, partition));
        parked.add(ticket, table, write);
    }

    public ParkedWrites parkedWrites() {
        return parked;
    }

    boolean isListed(Table table) {
        return files.isListed(table);
    }

    private void requireClaims(Collection<DataFile> written) {
        for (DataFile file : written) {
            if (file.content() instanceof Content.Stored stored) {
                locks.requireClaim(stored.folderId());
            }
        }
    }
}
