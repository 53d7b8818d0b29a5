package dev.tarn.syntax;

import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Query;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.Token;

/** An operand. Two kinds are not values by themselves, and need the right operator beside them. */
sealed interface Term {
    Expression asValue();

    record Value(Expression expression) implements Term {
        @Override
        public Expression asValue() {
            return expression;
        }
    }

    /** {@code INTERVAL amount unit}. */
    record Period(Position position, Expression amount, Token unit) implements Term {
        private static final List<String> UNITS = List.of(
                "YEAR", "QUARTER", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND", "MILLISECOND", "MICROSECOND");

        private static final Set<String> COMPOUND_UNITS =
                Set.of("DAY_SECOND", "DAY_HOUR", "MINUTE_SECOND", "SECOND_MICROSECOND");

        /** The unit in lower case. A plural is taken too. */
        static String unitName(String typed, Position position) {
            String name = typed.toUpperCase(Locale.ROOT);
            String singular = name.endsWith("S") ? name.substring(0, name.length() - 1) : name;
            if (UNITS.contains(singular)) {
                return Names.fold(singular);
            }
            throw TarnException.unsupported(
                    "The time unit " + name,
                    position,
                    Spelling.suggest(name, UNITS, "Use one of " + String.join(", ", UNITS) + "."));
        }

        /** The call that moves a date by this period, such as {@code days_add} or {@code months_sub}. */
        Expression shift(Position place, Expression date, boolean forward) {
            String units = COMPOUND_UNITS.contains(Terminals.upper(unit))
                    ? Names.fold(unit.getText())
                    : unitName(unit.getText(), Terminals.position(unit)) + "s";
            String function = units + (forward ? "_add" : "_sub");
            return new Expression.Call(place, function, List.of(date, amount));
        }

        @Override
        public Expression asValue() {
            throw TarnException.unsupported(
                    "INTERVAL in this place", position, "Add it to a date or subtract it from one.");
        }
    }

    /** {@code ANY (query)} or {@code ALL (query)}. */
    record Quantifier(Position position, boolean all, Query query) implements Term {
        @Override
        public Expression asValue() {
            throw SyntaxErrors.error(
                    (all ? "ALL" : "ANY") + " cannot stand here", position, "Put it after =, <>, <, <=, > or >=.");
        }
    }
}
