package dev.tarn.query.bind;

import dev.tarn.query.plan.CommonTable;
import dev.tarn.query.plan.Symbol;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a name can mean at one place: columns and common tables here, then those of the enclosing queries. */
final class Scope {
    static final Scope EMPTY = new Scope(null, List.of(), null);

    /** An entry of WITH. It has no table while it is being bound itself under RECURSIVE. */
    record Definition(String name, @Nullable CommonTable table, List<Attribute> attributes) {}

    private final @Nullable Scope outer;
    private final List<Attribute> attributes;
    private final Map<String, List<Attribute>> byName = new HashMap<>();
    private final @Nullable Definition definition;

    private Scope(@Nullable Scope outer, List<Attribute> attributes, @Nullable Definition definition) {
        this.outer = outer;
        this.attributes = attributes;
        this.definition = definition;
        for (Attribute attribute : attributes) {
            byName.computeIfAbsent(Names.fold(attribute.name()), name -> new ArrayList<>())
                    .add(attribute);
        }
    }

    Scope with(List<Attribute> columns) {
        return new Scope(this, columns, null);
    }

    Scope with(Definition commonTable) {
        return new Scope(this, List.of(), commonTable);
    }

    List<Attribute> attributes() {
        return attributes;
    }

    Optional<Definition> commonTable(String name) {
        if (definition != null && Names.same(definition.name(), name)) {
            return Optional.of(definition);
        }
        return outer == null ? Optional.empty() : outer.commonTable(name);
    }

    /** Whether the symbol is a column of this level or of one around it. */
    boolean holds(Symbol symbol) {
        return attributes.stream().anyMatch(attribute -> attribute.symbol().equals(symbol))
                || (outer != null && outer.holds(symbol));
    }

    /** The column of this level that the name means. */
    Optional<Attribute> findHere(Expression.Column column) {
        List<Attribute> matches = matchesHere(column);
        matches.forEach(match -> requireReadable(match, column));
        if (matches.size() > 1) {
            throw ambiguous(column, matches);
        }
        return matches.stream().findFirst();
    }

    /** Whether or not the user may read them. */
    List<Attribute> matchesHere(Expression.Column column) {
        List<String> qualifier = column.parts().subList(0, column.parts().size() - 1);
        return byName.getOrDefault(Names.fold(column.name()), List.of()).stream()
                .filter(attribute -> attribute.isUnder(qualifier))
                .toList();
    }

    Attribute resolve(Expression.Column column, Collection<String> aliases) {
        List<String> known = new ArrayList<>(aliases);
        for (Scope level = this; level != null; level = level.outer) {
            Optional<Attribute> found = level.findHere(column);
            if (found.isPresent()) {
                return found.get();
            }
        }
        for (Scope level = this; level != null; level = level.outer) {
            // One who may read only some columns is not told which others exist.
            level.attributes.stream()
                    .filter(attribute -> !attribute.hidden())
                    .forEach(attribute -> requireReadable(attribute, column));
            level.attributes.forEach(
                    attribute -> known.add(column.parts().size() > 1 ? qualified(attribute) : attribute.name()));
        }
        throw unknown(column, known);
    }

    private static void requireReadable(Attribute attribute, Expression.Column column) {
        attribute.requireReadable("column '" + column.name() + "'", column.position());
    }

    private TarnException unknown(Expression.Column column, List<String> known) {
        String typed = String.join(".", column.parts());
        String listing = known.isEmpty()
                ? "No columns can be named here."
                : "The columns here are " + String.join(", ", known.subList(0, Math.min(known.size(), 12)))
                        + (known.size() > 12 ? " and more." : ".");
        String fix = Spelling.suggest(typed, known, listing)
                + (column.doubleQuoted() ? " Double quotes make a name here; write text in single quotes." : "");
        return new TarnException(ErrorCode.UNKNOWN_COLUMN, "Unknown column '" + typed + "'", column.position(), fix);
    }

    private static TarnException ambiguous(Expression.Column column, List<Attribute> matches) {
        List<String> choices = matches.stream().map(Scope::qualified).distinct().toList();
        return new TarnException(
                ErrorCode.AMBIGUOUS_NAME,
                "Column '" + String.join(".", column.parts()) + "' is ambiguous",
                column.position(),
                choices.size() > 1
                        ? "Write " + String.join(" or ", choices) + "."
                        : "Give the columns or their tables different aliases.");
    }

    private static String qualified(Attribute attribute) {
        List<String> qualifier = attribute.qualifier();
        return (qualifier.isEmpty() ? "" : qualifier.get(qualifier.size() - 1) + ".") + attribute.name();
    }
}
