package dev.tarn.query.bind;

import dev.tarn.query.plan.Assignment;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Binds LATERAL VIEW, which repeats each row for every element of an array. */
final class LateralBinder {
    private final Binder binder;
    private final Scope outer;

    LateralBinder(Binder binder, Scope outer) {
        this.binder = binder;
        this.outer = outer;
    }

    Bound bind(Relation.Lateral view, Bound input) {
        List<Scalar> arguments = new ExpressionBinder(binder, outer.with(input.attributes()), Clause.LATERAL_VIEW)
                .bindAll(view.arguments());
        Scalar array = binder.functions().generator(view.function(), arguments);
        List<Identifier> names = view.alias().columns();
        Symbol element = binder.symbols().next(names.get(0).text(), array.type().child(0));
        List<Assignment> members = names.size() == 1 ? List.of() : members(element, names);
        List<Attribute> columns = new ArrayList<>(input.attributes());
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i).text();
            Attribute column = new Attribute(
                    name, members.isEmpty() ? element : members.get(i).symbol(), true);
            columns.add(column.named(name, List.of(view.alias().name())));
        }
        return new Bound(Symbols.extend(new Plan.Unnest(input.plan(), array, element), members), columns);
    }

    private List<Assignment> members(Symbol element, List<Identifier> names) {
        int width = element.type().is(DataType.Kind.STRUCT)
                ? element.type().children().size()
                : 1;
        if (width != names.size()) {
            throw new TarnException(
                    ErrorCode.COLUMN_COUNT,
                    "This LATERAL VIEW has " + width + " columns but " + names.size() + " column names",
                    "Give one name for each column.");
        }
        return IntStream.range(0, width)
                .mapToObj(i -> binder.symbols()
                        .assign(
                                names.get(i).text(),
                                binder.functions()
                                        .scalar(
                                                "struct_element",
                                                List.of(
                                                        element.reference(),
                                                        new Scalar.Constant(i + 1L, DataType.BIGINT)))))
                .toList();
    }
}
