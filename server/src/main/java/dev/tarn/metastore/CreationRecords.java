package dev.tarn.metastore;

import com.google.common.base.Splitter;
import dev.tarn.catalog.hive.Hive;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.Materializations.Materialization;
import dev.tarn.catalog.hive.Materializations.Source;
import java.util.HashSet;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.CreationMetadata;
import org.apache.hadoop.hive.metastore.api.SourceTable;

/** The creation metadata of Hive's materialized views, to and from its struct. */
final class CreationRecords {
    private CreationRecords() {}

    /** Hive 3 names the sources, and Hive 4 describes them too. */
    static void store(Hive hive, HiveName view, CreationMetadata given) {
        Stream<Source> named = given.getTablesUsed().stream()
                .map(name -> Splitter.on('.').limit(2).splitToList(name))
                .filter(parts -> parts.size() == 2)
                .map(parts -> new Source(Given.name(view.database().catalog(), parts.get(0), parts.get(1)), 0, 0, 0));
        Stream<Source> described = Given.list(given.getSourceTables()).stream()
                .map(source -> new Source(
                        Given.name(
                                view.database().catalog(),
                                source.getTable().getDbName(),
                                source.getTable().getTableName()),
                        source.getInsertedCount(),
                        source.getUpdatedCount(),
                        source.getDeletedCount()));
        hive.materializations()
                .put(
                        view,
                        new Materialization(
                                Stream.concat(named, described).toList(),
                                given.getValidTxnList(),
                                given.getMaterializationTime()));
    }

    static CreationMetadata write(Hive hive, HiveName view, Materialization built) {
        CreationMetadata struct =
                new CreationMetadata(view.database().catalog(), view.database().name(), view.name(), new HashSet<>());
        struct.setValidTxnList(built.transactions());
        struct.setMaterializationTime(built.millis());
        for (Source source : built.sources()) {
            hive.tables().find(source.table()).ifPresent(table -> {
                struct.addToTablesUsed(
                        table.name().database().name() + "." + table.name().name());
                struct.addToSourceTables(
                        new SourceTable(ToThrift.table(table), source.inserted(), source.updated(), source.deleted()));
            });
        }
        return struct;
    }
}
