package dev.tarn.schema;

import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import java.util.List;

/** Which columns are the keys, and how many of them make the short key. */
final class KeyRules {
    private static final int MOST_SHORT_KEY_COLUMNS = 3;
    private static final int MOST_SHORT_KEY_BYTES = 36;
    private static final int VARCHAR_BYTES = 20;

    private KeyRules() {}

    static KeyLayout keysOf(TableDraft draft, ColumnFinder columns, DeclaredProperties properties) {
        TableDraft.Keys clause = draft.keys();
        KeyLayout keys = clause == null ? inferred(columns.all()) : declared(clause, columns);
        if (properties.value(KnownProperties.WITHOUT_KEYS)) {
            if (clause != null || keys.model() != KeyModel.DUPLICATE) {
                throw properties.invalid(
                        KnownProperties.WITHOUT_KEYS, "the table has keys", "Remove the keys or the property.");
            }
            return new KeyLayout(KeyModel.DUPLICATE, List.of());
        }
        if (keys.columns().isEmpty()) {
            ColumnDraft first = draft.columns().get(0);
            throw first.name()
                    .invalid(
                            "The first column " + first.name() + " cannot be a key, being "
                                    + (keys.model() == KeyModel.AGGREGATE ? "aggregated" : first.type()),
                            "Put a column first that can be, such as an integer, a date or a VARCHAR; or set \""
                                    + KnownProperties.WITHOUT_KEYS.name() + "\" = \"true\".");
        }
        return keys;
    }

    private static KeyLayout declared(TableDraft.Keys clause, ColumnFinder columns) {
        List<Column> keys = columns.findDistinct(clause.columns(), clause.model() + " KEY");
        for (int i = 0; i < keys.size(); i++) {
            Column expected = columns.all().get(i);
            Word name = clause.columns().get(i);
            if (!keys.get(i).equals(expected)) {
                throw name.invalid(
                        "Key columns should be a ordered prefix of the schema: key " + (i + 1) + " is " + name
                                + ", but column " + (i + 1) + " is '" + expected.name() + "'",
                        "Declare the key columns first, in the key's order.");
            }
        }
        return new KeyLayout(clause.model(), keys);
    }

    private static KeyLayout inferred(List<Column> columns) {
        List<Column> plain = columns.stream()
                .takeWhile(column -> column.aggregation() == Aggregation.NONE)
                .toList();
        return plain.size() < columns.size()
                ? new KeyLayout(KeyModel.AGGREGATE, plain)
                : new KeyLayout(KeyModel.DUPLICATE, columns.subList(0, inferredKeyCount(columns)));
    }

    /** The columns of CLUSTER BY, if there is such a clause. */
    static List<Column> clusterOf(TableDraft draft, ColumnFinder columns, KeyLayout keys, boolean mergeOnWrite) {
        List<Word> names = draft.keys() == null ? List.of() : draft.keys().clusterBy();
        if (names.isEmpty()) {
            return List.of();
        }
        if (!mergeOnWrite) {
            throw names.get(0)
                    .invalid(
                            "CLUSTER BY needs a UNIQUE table with merge-on-write",
                            "Remove it; rows are sorted by the keys.");
        }
        List<Column> cluster = columns.findDistinct(names, "CLUSTER BY");
        for (int i = 0; i < cluster.size(); i++) {
            if (!canBeKey(cluster.get(i).type())) {
                throw names.get(i)
                        .invalid(
                                "Column " + names.get(i) + " cannot be in CLUSTER BY, being "
                                        + cluster.get(i).type(),
                                "It takes the types of keys.");
            }
        }
        int shared = Math.min(cluster.size(), keys.columns().size());
        if (cluster.subList(0, shared).equals(keys.columns().subList(0, shared))) {
            throw names.get(0)
                    .invalid(
                            "Unique keys and cluster keys should be different",
                            "Remove CLUSTER BY, or start it with another column.");
        }
        return cluster;
    }

    /** How many leading columns become keys when none are declared. */
    static int inferredKeyCount(List<Column> columns) {
        int count = fittingCount(columns);
        return count == 0 && columns.get(0).type().is(Kind.CHAR) ? 1 : count;
    }

    /** Unlike inference, the short key takes the text column that overflows it, wherever that stands. */
    static int shortKeyCount(List<Column> keys) {
        int count = fittingCount(keys);
        boolean overflowed = count < Math.min(keys.size(), MOST_SHORT_KEY_COLUMNS)
                && (count == 0 || !keys.get(count - 1).type().is(Kind.VARCHAR));
        return overflowed && isCharacter(keys.get(count).type()) ? count + 1 : count;
    }

    static int shortKeyCount(List<Column> keys, DeclaredProperties properties) {
        if (!properties.has(KnownProperties.SHORT_KEY)) {
            return shortKeyCount(keys);
        }
        long count = properties.value(KnownProperties.SHORT_KEY);
        if (count > keys.size()) {
            throw properties.invalid(
                    KnownProperties.SHORT_KEY,
                    count + " is more than the number of keys",
                    "Give at most " + keys.size() + ".");
        }
        for (int i = 0; i < count - 1; i++) {
            if (keys.get(i).type().is(Kind.VARCHAR)) {
                throw properties.invalid(
                        KnownProperties.SHORT_KEY,
                        "the VARCHAR '" + keys.get(i).name() + "' can only be the short key's last column",
                        "Give at most " + (i + 1) + ".");
            }
        }
        return (int) count;
    }

    static boolean canBeKey(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN, DECIMAL, DECIMAL256, TIMESTAMPTZ, CHAR, VARCHAR -> true;
            default -> type.isInteger() || type.isDate() || type.isIp();
        };
    }

    /** How many leading columns can be keys and fit the limits. A VARCHAR is the last. */
    private static int fittingCount(List<Column> columns) {
        int limit = Math.min(columns.size(), MOST_SHORT_KEY_COLUMNS);
        int bytes = 0;
        for (int i = 0; i < limit; i++) {
            DataType type = columns.get(i).type();
            if (!canBeKey(type)) {
                return i;
            }
            bytes += keyBytes(type);
            if (bytes > MOST_SHORT_KEY_BYTES) {
                return i;
            }
            if (type.is(Kind.VARCHAR)) {
                return i + 1;
            }
        }
        return limit;
    }

    private static boolean isCharacter(DataType type) {
        return type.is(Kind.CHAR) || type.is(Kind.VARCHAR);
    }

    private static int keyBytes(DataType type) {
        return switch (type.kind()) {
            case VARCHAR -> VARCHAR_BYTES;
            case CHAR -> type.precision();
            default -> BucketHash.width(type);
        };
    }
}
