package dev.tarn.query.explain;

import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.SortKey;
import dev.tarn.query.plan.Symbol;
import dev.tarn.types.Names;
import dev.tarn.types.ValueText;
import java.util.List;
import java.util.stream.Collectors;

/** A bound expression, for people to read. */
final class ScalarText implements Scalar.Visitor<String> {
    static String name(Symbol symbol) {
        return symbol.label().isEmpty() ? "#" + symbol.number() : symbol.label();
    }

    @Override
    public String constant(Scalar.Constant constant) {
        String text = constant.value() == null ? "NULL" : ValueText.of(constant.value(), constant.type());
        return constant.value() != null
                        && (constant.type().isText() || constant.type().isDate())
                ? Names.quoteText(text)
                : text;
    }

    @Override
    public String reference(Scalar.Reference reference) {
        return name(reference.symbol());
    }

    @Override
    public String call(Scalar.Call call) {
        boolean infix = !Character.isLetter(call.name().charAt(0))
                || List.of("and", "or", "like").contains(call.name());
        return infix && call.arguments().size() > 1
                ? "(" + join(call.arguments(), " " + call.name() + " ") + ")"
                : call.name() + "(" + join(call.arguments(), ", ") + ")";
    }

    @Override
    public String cast(Scalar.Cast cast) {
        return "cast(" + cast.operand().accept(this) + " as " + cast.type() + ")";
    }

    @Override
    public String aggregate(Scalar.Aggregate call) {
        return call.name() + (call.distinct() ? "(distinct " : "(") + join(call.arguments(), ", ") + ")";
    }

    @Override
    public String window(Scalar.Window window) {
        List<Scalar> order = window.order().stream().map(SortKey::value).toList();
        String over = (window.partition().isEmpty() ? "" : "partition by " + join(window.partition(), ", "))
                + (order.isEmpty() ? "" : " order by " + join(order, ", "));
        return aggregate(window.function()) + " over (" + over.strip() + ")";
    }

    @Override
    public String subquery(Scalar.Subquery subquery) {
        return switch (subquery.form()) {
            case VALUE -> "(subquery)";
            case EXISTS -> "exists (subquery)";
            case ANY -> "(" + join(subquery.operands(), ", ") + " " + subquery.comparison() + " any (subquery))";
        };
    }

    private String join(List<Scalar> parts, String separator) {
        return parts.stream().map(part -> part.accept(this)).collect(Collectors.joining(separator));
    }
}
