package dev.tarn.session.statements;

import dev.tarn.formats.RowSource;
import dev.tarn.lake.iceberg.IcebergTable;
import dev.tarn.lake.iceberg.InsertCasts;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Limit;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.QueryBody;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.syntax.tree.SelectItem;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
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
                            .map(setting -> column(setting, update.target()))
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
        Relation.Table table = target.table();
        Position position = table.position();
        Stream<Expression> address = IcebergTable.ADDRESS.stream()
                .map(column -> new Expression.Column(
                        position,
                        Stream.concat(qualifier(target).stream(), Stream.of(column))
                                .toList(),
                        false));
        List<SelectItem> items = Stream.concat(address, values.stream())
                .<SelectItem>map(value -> new SelectItem.Single(value.position(), value, null, ""))
                .toList();
        Relation from = others == null
                ? table
                : new Relation.Join(others.position(), Relation.Join.Kind.CROSS, table, others, null, List.of());
        QueryBody body = new QueryBody.Select(position, false, items, from, where, null, null, null);
        return context.planner()
                .prepare(new Query(position, false, target.with(), body, List.of(), Limit.NONE))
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

    private static Identifier column(Statement.Setting setting, Statement.Target target) {
        Expression.Column column = setting.column();
        String typed = "." + String.join(".", column.parts());
        if (!Names.fold("." + String.join(".", qualifier(target)) + "." + column.name())
                .endsWith(Names.fold(typed))) {
            throw new TarnException(
                    ErrorCode.UNKNOWN_COLUMN,
                    "'" + typed.substring(1) + "' is not a column of "
                            + target.table().name(),
                    column.position(),
                    "Only one table can be changed.");
        }
        return new Identifier(column.position(), column.name());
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

    private static List<String> qualifier(Statement.Target target) {
        Relation.Alias alias = target.table().alias();
        return alias == null ? target.table().name().parts() : List.of(alias.name());
    }
}
