package dev.tarn.catalog;

import dev.tarn.schema.Column;
import dev.tarn.schema.Demand;
import dev.tarn.schema.DynamicPartitions;
import dev.tarn.schema.TableDefinition;
import dev.tarn.schema.TableProperty;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The tables that name one group in {@code colocate_with}. It has no row of its own: its members agree on their
 * buckets, and its layout is that of its first partition.
 *
 * @param databaseId 0 for a group that spans databases
 */
public record ColocationGroup(long databaseId, String name) {
    private static final String GLOBAL_PREFIX = "__global__";

    /** Empty for a table that names none, or that is in the recycle bin. */
    static Optional<ColocationGroup> of(Sql sql, long tableId, Map<String, String> properties) {
        return named(
                properties,
                () -> sql.numbers("SELECT `DB_ID` FROM `TBLS` WHERE `TBL_ID` = ? AND `DB_ID` IS NOT NULL", tableId));
    }

    /** The same for a table that may be a draft. */
    static Optional<ColocationGroup> of(Sql sql, Table table) {
        return named(
                table.definition().properties(),
                () -> sql.numbers("SELECT `DB_ID` FROM `DBS` WHERE `NAME` = ?", Names.fold(table.database())));
    }

    public static ColocationGroup in(long databaseId, String name) {
        return new ColocationGroup(name.startsWith(GLOBAL_PREFIX) ? 0 : databaseId, name);
    }

    private static Optional<ColocationGroup> named(Map<String, String> properties, Supplier<List<Long>> database) {
        String name = TableProperty.COLOCATE_WITH.valueIn(properties);
        return name.isEmpty()
                ? Optional.empty()
                : database.get().stream().findAny().map(id -> in(id, name));
    }

    /** The ids of its tables, oldest first. */
    List<Long> members(Sql sql) {
        return sql.numbers("""
                SELECT `TBL_ID` FROM `TABLE_PARAMS` JOIN `TARN_TABLES` USING (`TBL_ID`) JOIN `TBLS` USING (`TBL_ID`)
                WHERE `PARAM_KEY` = ? AND trim(`PARAM_VALUE`) = ? AND `DB_ID` IS NOT NULL AND ? IN (0, `DB_ID`) ORDER BY 1
                """, TableProperty.COLOCATE_WITH.name(), name, databaseId);
    }

    /** That of the first partition with this demand. Partitions on different media cannot lie together. */
    Optional<List<Set<Long>>> layout(Sql sql, Demand demand, Instant now) {
        return members(sql).stream()
                .flatMap(table -> PlacedPartition.read(sql, table, List.of()).stream())
                .filter(partition -> Demand.of(partition.properties(), now).equals(demand))
                .map(partition -> Tablets.layout(sql, partition.id()))
                .filter(layout -> !layout.isEmpty() && layout.stream().noneMatch(Set::isEmpty))
                .findFirst();
    }

    /** Refuses a member that does not agree with another, or a partition that does not agree with its table. */
    void check(Sql sql, long tableId) {
        TableDefinition table = definition(sql, tableId);
        TableDefinition other = members(sql).stream()
                .filter(member -> member != tableId)
                .findFirst()
                .map(member -> definition(sql, member))
                .orElse(table);
        require(table.hashColumns().size(), other.hashColumns().size(), "distribution columns size must be same");
        for (int i = 0; i < table.hashColumns().size(); i++) {
            require(
                    hashed(table.hashColumns().get(i)),
                    hashed(other.hashColumns().get(i)),
                    "distribution columns must have the same data type");
        }
        requireLike(other, table.distribution().buckets(), table.properties());
        DynamicPartitions.of(table, Instant.EPOCH)
                .ifPresent(dynamic ->
                        requireLike(other, dynamic.buckets(table.distribution()::buckets), dynamic.inherited()));
        PlacedPartition.read(sql, tableId, List.of())
                .forEach(partition -> requireLike(other, partition.buckets(), partition.properties()));
    }

    private void requireLike(TableDefinition member, int buckets, Map<String, String> properties) {
        require(buckets, member.distribution().buckets(), "must have same bucket num");
        require(
                TableProperty.REPLICATION_ALLOCATION.valueIn(properties),
                member.replicas(),
                "must have same replication allocation");
    }

    private void require(Object found, Object expected, String rule) {
        if (!found.equals(expected)) {
            throw new TarnException(
                    ErrorCode.INVALID_PROPERTY,
                    "Colocate tables " + rule + ": " + found + " should be " + expected + " in the group '" + name
                            + "'",
                    "Match the group, or name another. ALTER COLOCATE GROUP changes the replicas of all its tables.");
        }
    }

    /** Text hashes alike at any length. */
    private static String hashed(Column column) {
        return column.type().isText() && !column.type().is(DataType.Kind.CHAR)
                ? "VARCHAR"
                : column.type().toString();
    }

    private static TableDefinition definition(Sql sql, long tableId) {
        return Definitions.read(sql, tableId, sql.number("SELECT `SD_ID` FROM `TBLS` WHERE `TBL_ID` = ?", tableId));
    }
}
