package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.each;
import static dev.tarn.syntax.Terminals.position;

import dev.tarn.syntax.grammar.TarnSqlParser.CallContext;
import dev.tarn.syntax.grammar.TarnSqlParser.FrameBoundContext;
import dev.tarn.syntax.grammar.TarnSqlParser.FrameContext;
import dev.tarn.syntax.grammar.TarnSqlParser.IdentifierContext;
import dev.tarn.syntax.grammar.TarnSqlParser.NullTreatmentContext;
import dev.tarn.syntax.grammar.TarnSqlParser.WindowContext;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Window;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds calls written as {@code name(…)}, with their windows. */
final class CallBuilder {
    private static final Set<String> ADDING = Set.of("date_add", "adddate", "days_add");
    private static final Set<String> SUBTRACTING = Set.of("date_sub", "subdate", "days_sub");
    private static final Set<String> ROUNDING = Set.of("date_floor", "date_ceil");
    private static final Set<String> RANGES = Set.of("array_range", "sequence");
    private static final Set<String> TAKING_A_UNIT = Set.of("timestampadd", "timestampdiff");

    private final ExpressionBuilder expressions;
    private final OperatorBuilder operators;

    CallBuilder(ExpressionBuilder expressions, OperatorBuilder operators) {
        this.expressions = expressions;
        this.operators = operators;
    }

    static void requireUtf8(IdentifierContext charset) {
        String name = Terminals.word(charset);
        if (!Set.of("utf8", "utf8mb3", "utf8mb4").contains(Names.fold(name))) {
            throw TarnException.unsupported("The character set " + name, position(charset), "All text is UTF-8.");
        }
    }

    Expression call(CallContext call) {
        String name = Names.fold((call.database == null ? "" : Terminals.word(call.database) + ".")
                + Terminals.unquote(call.functionName().getText()));
        List<Term> terms =
                call.expressions() == null ? List.of() : each(call.expressions().expression(), operators::argument);
        if (terms.size() == 2
                && terms.get(1) instanceof Term.Period period
                && (ADDING.contains(name) || SUBTRACTING.contains(name))
                && isPlain(call)) {
            return period.shift(position(call), terms.get(0).asValue(), ADDING.contains(name));
        }
        if (terms.size() == 2
                && terms.get(1) instanceof Term.Period period
                && ROUNDING.contains(name)
                && isPlain(call)) {
            String unit = Term.Period.unitName(period.unit().getText(), position(period.unit()));
            return new Expression.Call(
                    position(call),
                    name.replace("date", unit),
                    List.of(terms.get(0).asValue(), period.amount()));
        }
        if (terms.size() == 3 && terms.get(2) instanceof Term.Period step && RANGES.contains(name) && isPlain(call)) {
            String unit = Term.Period.unitName(step.unit().getText(), position(step.unit()));
            return new Expression.Call(
                    position(call),
                    name,
                    List.of(
                            terms.get(0).asValue(),
                            terms.get(1).asValue(),
                            step.amount(),
                            LiteralBuilder.text(step.position(), unit)));
        }
        boolean ignoreNulls = ignoresNulls(call.inside) || ignoresNulls(call.outside);
        return new Expression.Call(
                position(call),
                name,
                arguments(name, terms, call),
                call.DISTINCT() != null,
                call.STAR() != null,
                expressions.orderBy(call.orderBy()),
                ignoreNulls,
                call.window() == null ? null : window(call.window()));
    }

    /** Nothing but a name, two parentheses and the arguments. */
    private static boolean isPlain(CallContext call) {
        return call.getChildCount() == 4;
    }

    private static boolean ignoresNulls(@Nullable NullTreatmentContext treatment) {
        return treatment != null && treatment.IGNORE() != null;
    }

    private List<Expression> arguments(String name, List<Term> terms, CallContext call) {
        List<Expression> arguments = new ArrayList<>(each(terms, Term::asValue));
        if (TAKING_A_UNIT.contains(name)
                && !arguments.isEmpty()
                && arguments.get(0) instanceof Expression.Column unit) {
            String unitName = Term.Period.unitName(String.join(".", unit.parts()), unit.position());
            arguments.set(0, LiteralBuilder.text(unit.position(), unitName));
        }
        if (name.equals("get_format") && !arguments.isEmpty() && arguments.get(0) instanceof Expression.Column kind) {
            arguments.set(0, LiteralBuilder.text(kind.position(), kind.name()));
        }
        if (call.separator != null) {
            require(
                    name.equals("group_concat") && arguments.size() == 1,
                    call.SEPARATOR(),
                    "GROUP_CONCAT of one value");
            arguments.add(expressions.expression(call.separator));
        }
        if (call.charset != null) {
            require(name.equals("char"), call.USING(), "CHAR and CONVERT");
            requireUtf8(call.charset);
        }
        return List.copyOf(arguments);
    }

    private static void require(boolean allowed, TerminalNode keyword, String owner) {
        if (!allowed) {
            throw SyntaxErrors.error(
                    Terminals.upper(keyword.getSymbol()) + " cannot stand in this call",
                    position(keyword.getSymbol()),
                    "It belongs to " + owner + ".");
        }
    }

    private Window window(WindowContext window) {
        return new Window(
                position(window),
                expressions.expressions(window.expressions()),
                expressions.orderBy(window.orderBy()),
                window.frame() == null ? null : frame(window.frame()));
    }

    private Window.Frame frame(FrameContext frame) {
        Window.Bound end = frame.BETWEEN() != null
                ? bound(frame.frameBound(1))
                : new Window.Bound(position(frame), Window.Bound.Kind.CURRENT_ROW, null);
        return new Window.Frame(
                position(frame),
                frame.ROWS() != null ? Window.Unit.ROWS : Window.Unit.RANGE,
                bound(frame.frameBound(0)),
                end);
    }

    private Window.Bound bound(FrameBoundContext bound) {
        boolean preceding = bound.PRECEDING() != null;
        if (bound.value() != null) {
            return new Window.Bound(
                    position(bound),
                    preceding ? Window.Bound.Kind.PRECEDING : Window.Bound.Kind.FOLLOWING,
                    operators.value(bound.value()));
        }
        Window.Bound.Kind unbounded =
                preceding ? Window.Bound.Kind.UNBOUNDED_PRECEDING : Window.Bound.Kind.UNBOUNDED_FOLLOWING;
        return new Window.Bound(
                position(bound), bound.CURRENT() != null ? Window.Bound.Kind.CURRENT_ROW : unbounded, null);
    }
}
