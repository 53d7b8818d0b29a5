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
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The bound items of a SELECT, and what their names and numbers mean to the later clauses. */
final class SelectList {
    record Item(String name, Symbol symbol, Scalar value, Position position) {
        Scalar.Reference reference() {
            return new Scalar.Reference(symbol, value.nullable());
        }
    }

    private final List<Item> items = new ArrayList<>();
    private final Set<Item> aliased = new HashSet<>();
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
            if (single.alias() != null) {
                aliased.add(items.get(items.size() - 1));
            }
        } else {
            expand((SelectItem.Star) item, expressions);
        }
    }

    void add(String name, Scalar value, Position position) {
        items.add(new Item(name, symbols.next(name, value.type()), value, position));
    }

    /** The item that a whole number in GROUP BY or ORDER BY points at. As in Doris, any other number is only a constant. */
    Optional<Item> numbered(Expression expression) {
        return expression instanceof Expression.Literal literal
                        && literal.value() instanceof Long number
                        && number >= 1
                        && number <= items.size()
                ? Optional.of(items.get(number.intValue() - 1))
                : Optional.empty();
    }

    /** A name after the select list: the one input column of that name if it is {@code preferred}, else an item, else any column. */
    Scalar resolve(Expression.Column column, Clause clause, Predicate<Scalar> preferred) {
        List<Attribute> inputs = scope.matchesHere(column);
        if (inputs.size() == 1 && preferred.test(inputs.get(0).value())) {
            return scope.resolve(column, List.of()).value();
        }
        Optional<Item> item = named(column, clause);
        if (item.isEmpty()) {
            return scope.resolve(column, items.stream().map(Item::name).toList())
                    .value();
        }
        Scalar value = clause.admit(item.get().value(), column.position());
        // Anything but a fresh draw can simply be computed again.
        return value.isVolatile() && !clause.isBeforeItems() ? item.get().reference() : value;
    }

    /** Of several items with one name, HAVING and ORDER BY mean the first that was given that name. */
    private Optional<Item> named(Expression.Column column, Clause clause) {
        List<Item> matches = items.stream()
                .filter(item -> column.parts().size() == 1 && Names.same(item.name(), column.name()))
                .toList();
        if (clause.isBeforeItems()
                && matches.stream().map(Item::value).distinct().count() > 1) {
            throw new TarnException(
                    ErrorCode.AMBIGUOUS_NAME,
                    "Column '" + column.name() + "' is ambiguous",
                    column.position(),
                    "Give the selected columns different aliases.");
        }
        return matches.stream()
                .filter(aliased::contains)
                .findFirst()
                .or(() -> matches.stream().findFirst());
    }

    private void expand(SelectItem.Star star, ExpressionBinder expressions) {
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
        Map<Attribute, Scalar> replaced = new HashMap<>();
        for (SelectItem.Replacement replacement : star.replace()) {
            Attribute column = starred.resolve(replacement.column(), List.of());
            if (!columns.contains(column) || replaced.put(column, expressions.bind(replacement.value())) != null) {
                throw new TarnException(
                        ErrorCode.INVALID_STATEMENT,
                        "Column '" + column.name() + "' is replaced or left out already",
                        replacement.column().position(),
                        "Name it once.");
            }
        }
        columns.forEach(column -> add(column.name(), replaced.getOrDefault(column, column.value()), star.position()));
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
