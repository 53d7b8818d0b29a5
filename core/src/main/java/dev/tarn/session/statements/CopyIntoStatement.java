package dev.tarn.session.statements;

import dev.tarn.catalog.Table;
import dev.tarn.formats.FileSource;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** COPY INTO. It is strict whatever {@code enable_insert_strict} says. */
final class CopyIntoStatement {
    private static final List<Field> FIELDS = List.of(new Field("Records", DataType.BIGINT, false));

    private CopyIntoStatement() {}

    static Result run(Statement.CopyInto copy, StatementContext context) {
        Table table = context.names().table(copy.table());
        FileSource files = context.lake().copySource(context.snapshot(), copy, context.lakeContext());
        Map<String, List<String>> options = copy.options().stream()
                .collect(Collectors.toMap(Statement.CopyOption::name, Statement.CopyOption::values));
        FileLoad load = new FileLoad(table, "'" + copy.location() + "'", FileLoad.spelling(options), context);
        long records =
                files.with(rows -> load.write(rows, fitted -> context.writer().append(table, fitted)));
        return Result.of(FIELDS, List.of(List.of(records)));
    }
}
