package dev.tarn.schema;

import dev.tarn.schema.PartitionDraft.LessThan;
import dev.tarn.schema.PartitionDraft.Named;
import dev.tarn.schema.PartitionDraft.Stepped;
import dev.tarn.schema.TableDraft.PartitionBy;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules for PARTITION BY and its columns. {@link PartitionPlan} has those for the partitions. */
final class PartitioningRules {

    private PartitioningRules() {}

    static Partitioning partitioningOf(@Nullable PartitionBy clause, ColumnFinder columns, KeyLayout keys) {
        if (clause == null) {
            return Partitioning.NONE;
        }
        List<Column> chosen = columns.findDistinct(clause.columns(), "PARTITION BY");
        for (int i = 0; i < chosen.size(); i++) {
            checkType(chosen.get(i), clause.columns().get(i), clause.kind());
            keys.checkPlacesRows(chosen.get(i), clause.columns().get(i), "Partition");
        }
        checkTruncation(clause, chosen);
        checkMixture(clause.partitions());
        Word unit = clause.truncation();
        return new Partitioning(
                clause.kind(),
                Column.idsOf(chosen),
                clause.auto(),
                unit == null ? null : CalendarUnit.named(unit.text()).orElseThrow());
    }

    private static void checkType(Column column, Word name, Partitioning.Kind kind) {
        DataType type = column.type();
        boolean listed = kind == Partitioning.Kind.LIST;
        boolean listable = type.is(Kind.BOOLEAN) || type.is(Kind.CHAR) || type.is(Kind.VARCHAR);
        if (!type.isInteger() && !type.isMoment() && !(listed && listable)) {
            throw name.invalid(
                    "Column " + name + " cannot be a " + kind + " partition column, being " + type,
                    listed
                            ? "Use an integer, date, BOOLEAN, CHAR or VARCHAR column."
                            : "Use an integer or date column.");
        }
    }

    private static void checkTruncation(PartitionBy clause, List<Column> chosen) {
        Word unit = clause.truncation();
        boolean ranged = clause.kind() == Partitioning.Kind.RANGE;
        if (unit != null && !ranged) {
            throw unit.invalid("LIST partitions take plain columns, not date_trunc", "Use RANGE instead.");
        }
        if (!ranged || (unit == null && !clause.auto())) {
            return;
        }
        Column column = chosen.get(0);
        if (unit == null || chosen.size() > 1 || !column.type().isDate() || column.nullable()) {
            throw clause.columns()
                    .get(0)
                    .invalid(
                            "AUTO RANGE partitions need date_trunc on one NOT NULL date column",
                            "Write AUTO PARTITION BY RANGE (date_trunc(column, 'day')).");
        }
        if (CalendarUnit.named(unit.text()).isEmpty()) {
            throw unit.invalid(
                    "Unknown time unit " + unit, "Use year, quarter, month, week, day, hour, minute or second.");
        }
    }

    private static void checkMixture(List<PartitionDraft> partitions) {
        if (partitions.stream().noneMatch(Stepped.class::isInstance)) {
            return;
        }
        for (PartitionDraft partition : partitions) {
            if (partition instanceof Named named && named.extent() instanceof LessThan) {
                throw named.name()
                        .invalid(
                                "Partition " + named.name() + " uses LESS THAN, which does not mix with FROM ... TO",
                                "Give it both bounds: VALUES [(low), (high)).");
            }
        }
    }
}
