package dev.tarn.session.statements;

import dev.tarn.formats.RowSource;
import dev.tarn.lake.iceberg.IcebergTable;
import dev.tarn.lake.iceberg.InsertCasts;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** UPDATE and DELETE of an Iceberg table. A query finds the rows' places, and the table rewrites their files. */
final class IcebergChanges {
    private static final int ATTEMPTS = 20;

    private IcebergChanges() {}

    static Result update(Statement.Update update, StatementContext statement) {
        return onNewest(statement, context -> {
            IcebergTable table = open(update.target(), context);
            List<Field> columns = IcebergInsert.columns(
                    table,
                    update.settings().stream()
                            .map(setting -> query(update.target())
                                    .own(
                                            setting.column(),
                                            update.target().table().name().toString()))
                            .toList());
            RowSource rows = addresses(
                    update.target(),
                    update.settings().stream()
                            .map(setting -> stated(setting.value()))
                            .toList(),
                    update.from(),
                    update.where(),
                    context);
            List<Field> fields = new ArrayList<>(rows.fields().subList(0, IcebergTable.ADDRESS.size()));
            fields.addAll(IcebergInsert.matched(
                    table,
                    rows.fields().subList(fields.size(), rows.fields().size()),
                    columns,
                    InsertCasts::isPossible));
            return Result.affected(table.change(
                    update.target().table().version(), new RowSource(rows.sql(), fields, rows.estimatedRows())));
        });
    }

    static Result delete(Statement.Delete delete, StatementContext statement) {
        return onNewest(
                statement,
                context -> Result.affected(open(delete.target(), context)
                        .change(
                                delete.target().table().version(),
                                addresses(delete.target(), List.of(), delete.using(), delete.where(), context))));
    }

    /** Runs the work again, on the table as it is then, if another writer has changed the same files first. */
    static Result onNewest(StatementContext statement, Function<StatementContext, Result> work) {
        for (int attempt = 1; ; attempt++) {
            try {
                return work.apply(statement.forChanging(statement.snapshot()));
            } catch (TarnException failure) {
                if (failure.code() != ErrorCode.CONFLICT || attempt == ATTEMPTS) {
                    throw failure;
                }
            }
        }
    }

    /** The address of each row that meets the condition, and then these values. */
    static RowSource addresses(
            Statement.Target target,
            List<Expression> values,
            @Nullable Relation others,
            @Nullable Expression where,
            StatementContext context) {
        TargetQuery query = query(target);
        List<Expression> selected = Stream.concat(IcebergTable.ADDRESS.stream().map(query::reference), values.stream())
                .toList();
        return context.planner()
                .prepare(query.select(selected, query.joinedWith(others), where))
                .source();
    }

    static void refuseNamedPartitions(List<Identifier> partitions) {
        if (!partitions.isEmpty()) {
            throw TarnException.unsupported(
                    "PARTITION (…) on an Iceberg table",
                    partitions.get(0).position(),
                    "Its partitions have no names; use a condition.");
        }
    }

    private static IcebergTable open(Statement.Target target, StatementContext context) {
        refuseNamedPartitions(target.table().partitions());
        return context.iceberg().writable(target.table().name());
    }

    static Expression stated(Expression value) {
        if (value instanceof Expression.Default) {
            throw TarnException.unsupported(
                    "DEFAULT for an Iceberg or Hive table",
                    value.position(),
                    "Give the value, or leave the column out.");
        }
        return value;
    }

    private static TargetQuery query(Statement.Target target) {
        return new TargetQuery(target, target.table().name().parts());
    }
}
