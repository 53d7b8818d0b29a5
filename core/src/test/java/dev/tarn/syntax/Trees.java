package dev.tarn.syntax;

import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Limit;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.QueryBody;
import dev.tarn.syntax.tree.SelectItem;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.types.DataType;
import dev.tarn.types.Position;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Prints trees in one short line, leaving out positions and whatever is absent, empty or false. */
final class Trees {
    private Trees() {}

    static Expression expression(String sql, SqlMode mode) {
        QueryBody.Select select =
                (QueryBody.Select) SqlParser.parseQuery("SELECT " + sql, mode).body();
        return ((SelectItem.Single) select.items().get(0)).expression();
    }

    static String print(Object node) {
        if (node instanceof List<?> list) {
            return list.stream().map(Trees::print).collect(Collectors.joining(" ", "[", "]"));
        }
        if (node instanceof Expression.Literal literal) {
            return literal.value() instanceof String text ? "'" + text + "'" : String.valueOf(literal.value());
        }
        if (node instanceof Expression.Column column) {
            return column.doubleQuoted() ? '"' + column.name() + '"' : String.join(".", column.parts());
        }
        if (node instanceof SelectItem.Single item) {
            return print(item.expression()) + (item.alias() == null ? "" : ":" + item.alias());
        }
        if (node instanceof Query query
                && query.with().isEmpty()
                && query.orderBy().isEmpty()
                && query.limit().equals(Limit.NONE)) {
            return print(query.body());
        }
        boolean printsItself = node instanceof Name || node instanceof Identifier || node instanceof DataType;
        return node instanceof Record record && !printsItself ? components(record) : node.toString();
    }

    private static String components(Record record) {
        boolean call = record instanceof Expression.Call;
        StringJoiner parts =
                new StringJoiner(" ", call ? "(" : record.getClass().getSimpleName() + "(", ")");
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            Object value = valueOf(component, record);
            if (call && component.getName().equals("arguments")) {
                ((List<?>) value).forEach(argument -> parts.add(print(argument)));
            } else if (Boolean.TRUE.equals(value)) {
                parts.add(component.getName());
            } else if (!isAbsent(value) && !print(value).matches("\\w+Clauses\\(\\)|ShowFilter\\(\\)")) {
                parts.add(print(value));
            }
        }
        return parts.toString();
    }

    private static boolean isAbsent(Object value) {
        return value == null
                || value instanceof Position
                || List.of(false, "", List.of(), Map.of(), Limit.NONE, SqlMode.DEFAULT)
                        .contains(value);
    }

    private static Object valueOf(RecordComponent component, Record record) {
        try {
            return component.getAccessor().invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
