package dev.tarn.query.bind;

import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.SelectItem;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The bound items of a SELECT, and what their names and numbers mean to the later clauses. */
final class SelectList {
    record Item(String name, Symbol symbol, Scalar value, Position position) {
        Scalar.Reference reference() {
            return new Scalar.Reference(symbol, value.nullable());
        }
    }

    private final List<Item> items = new ArrayList<>();
    private final Symbols symbols;
    private final Scope scope;

    SelectList(Symbols symbols, Scope scope) {
        this.symbols = symbols;
        this.scope = scope;
    }

    List<Item> items() {
        return items;
    }

    void add(SelectItem item, ExpressionBinder expressions) {
        if (item instanceof SelectItem.Single single) {
            String shown = single.expression() instanceof Expression.Column column ? column.name() : single.text();
            add(
                    single.alias() == null ? shown : single.alias(),
                    expressions.bind(single.expression()),
                    item.position());
        } else {
            expand((SelectItem.Star) item).forEach(column -> add(column.name(), column.value(), item.position()));
        }
    }

    void add(String name, Scalar value, Position position) {
        items.add(new Item(name, symbols.next(name, value.type()), value, position));
    }

    /** The item that a whole number in GROUP BY or ORDER BY points at. */
    Optional<Item> numbered(Expression expression) {
        if (!(expression instanceof Expression.Literal literal && literal.value() instanceof Long number)) {
            return Optional.empty();
        }
        if (number < 1 || number > items.size()) {
            throw new TarnException(
                    ErrorCode.UNKNOWN_COLUMN,
                    "The select list has no column " + number,
                    expression.position(),
                    "Give a number from 1 to " + items.size() + ".");
        }
        return Optional.of(items.get(number.intValue() - 1));
    }

    /**
     * A name after the select list. GROUP BY and an aggregate's arguments see the input's columns first; other places
     * see the items first, except that HAVING prefers a column that is grouped by.
     */
    Scalar resolve(Expression.Column column, Clause clause, Predicate<Scalar> grouped) {
        boolean beforeItems = clause == Clause.GROUP_BY || clause == Clause.AGGREGATE;
        if (beforeItems || clause == Clause.WINDOW) {
            Optional<Attribute> input = scope.findHere(column);
            if (input.isPresent()) {
                return input.get().value();
            }
        }
        Optional<Item> item = named(column);
        if (item.isEmpty()) {
            return scope.resolve(column, items.stream().map(Item::name).toList())
                    .value();
        }
        Scalar value = item.get().value();
        if (clause == Clause.HAVING && !(value instanceof Scalar.Reference)) {
            value = scope.findHere(column)
                    .<Scalar>map(Attribute::value)
                    .filter(grouped)
                    .orElse(value);
        }
        clause.admit(value, column.position());
        // Anything but a fresh draw can simply be computed again.
        return value.isVolatile() && !beforeItems ? item.get().reference() : value;
    }

    private Optional<Item> named(Expression.Column column) {
        List<Item> matches = items.stream()
                .filter(item -> column.parts().size() == 1 && Names.same(item.name(), column.name()))
                .toList();
        if (matches.stream().map(Item::value).distinct().count() > 1) {
            throw new TarnException(
                    ErrorCode.AMBIGUOUS_NAME,
                    "Column '" + column.name() + "' is ambiguous",
                    column.position(),
                    "Give the selected columns different aliases.");
        }
        return matches.stream().findFirst();
    }

    private List<Attribute> expand(SelectItem.Star star) {
        List<Attribute> columns = new ArrayList<>(scope.attributes());
        columns.removeIf(attribute -> attribute.hidden() || !attribute.isUnder(star.qualifier()));
        if (columns.isEmpty()) {
            throw nothingUnder(star);
        }
        columns.forEach(column -> column.requireReadable("every column", star.position()));
        Scope starred = Scope.EMPTY.with(List.copyOf(columns));
        star.except().forEach(column -> columns.remove(starred.resolve(column, List.of())));
        if (columns.isEmpty()) {
            throw new TarnException(ErrorCode.INVALID_STATEMENT, "EXCEPT leaves no column", star.position(), "");
        }
        return columns;
    }

    private TarnException nothingUnder(SelectItem.Star star) {
        if (star.qualifier().isEmpty()) {
            return new TarnException(ErrorCode.INVALID_STATEMENT, "* has no columns", star.position(), "Add FROM.");
        }
        String typed = String.join(".", star.qualifier());
        List<String> known = scope.attributes().stream()
                .flatMap(column -> column.qualifier().stream())
                .toList();
        return new TarnException(
                ErrorCode.UNKNOWN_COLUMN,
                "Unknown table '" + typed + "' before *",
                star.position(),
                Spelling.suggest(typed, known, "Name a table or alias of FROM."));
    }
}
