package dev.tarn.schema;

import dev.tarn.schema.TableDraft.DistributedBy;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.List;

/** The rules for DISTRIBUTED BY. */
final class DistributionRules {
    static final int MOST_BUCKETS = 4096;

    private static final String CLAUSE = "DISTRIBUTED BY";

    private DistributionRules() {}

    static Distribution distributionOf(TableDraft draft, ColumnFinder columns, KeyLayout keys, int autoBuckets) {
        DistributedBy clause = draft.distributedBy();
        if (clause == null && keys.model() == KeyModel.UNIQUE) {
            return new Distribution(Column.idsOf(keys.columns()), autoBuckets);
        }
        int buckets = clause == null || clause.autoBuckets() ? autoBuckets : bucketsOf(clause);
        if (clause == null || clause.columns().isEmpty()) {
            checkRandom(columns, keys, clause == null ? draft.name().position() : clause.position());
            return Distribution.random(buckets);
        }
        List<Column> hashed = columns.findDistinct(clause.columns(), CLAUSE);
        for (int i = 0; i < hashed.size(); i++) {
            checkHashed(hashed.get(i), clause.columns().get(i), keys);
        }
        return new Distribution(Column.idsOf(hashed), buckets);
    }

    /** The bucket count of a partition that is added with a clause of its own. */
    static int bucketsOfPartition(DistributedBy clause, TableDefinition table) {
        List<Column> hashed = new ColumnFinder(table.columns()).findDistinct(clause.columns(), CLAUSE);
        if (!hashed.equals(table.hashColumns())) {
            throw new TarnException(
                    ErrorCode.INVALID_DEFINITION,
                    "A partition's distribution can differ from its table's only in the number of buckets",
                    clause.position(),
                    "The table is " + TableText.distribution(table) + ".");
        }
        return clause.autoBuckets() ? table.distribution().buckets() : bucketsOf(clause);
    }

    private static int bucketsOf(DistributedBy clause) {
        Integer buckets = clause.buckets();
        if (buckets == null) {
            return Distribution.DEFAULT_BUCKETS;
        }
        if (buckets < 1 || buckets > MOST_BUCKETS) {
            throw new TarnException(
                    ErrorCode.INVALID_DEFINITION,
                    "The number of buckets cannot be " + buckets,
                    clause.position(),
                    "Give a number from 1 to " + MOST_BUCKETS + ".");
        }
        return buckets;
    }

    private static void checkHashed(Column column, Word name, KeyLayout keys) {
        if (!KeyRules.canBeKey(column.type()) && !column.type().isText()) {
            throw name.invalid(
                    "Distribution column " + name + " cannot be hashed, being " + column.type(),
                    "Choose another column, or DISTRIBUTED BY RANDOM.");
        }
        keys.checkPlacesRows(column, name, "Distribution");
    }

    private static void checkRandom(ColumnFinder columns, KeyLayout keys, Position position) {
        if (keys.model() == KeyModel.UNIQUE
                || columns.all().stream()
                        .anyMatch(column -> column.aggregation().replaces())) {
            throw new TarnException(
                    ErrorCode.INVALID_DEFINITION,
                    "A table whose rows replace each other cannot have RANDOM distribution",
                    position,
                    "Use DISTRIBUTED BY HASH on key columns.");
        }
    }
}
