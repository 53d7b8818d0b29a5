package dev.tarn.query.bind;

import dev.tarn.query.plan.Assignment;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plan.JoinKind;
import dev.tarn.query.plan.Scalar;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Binds a join of two bound sides. */
final class JoinBinder {
    private final Binder binder;
    private final Relation.Join join;
    private final Bound left;
    private final Bound right;

    JoinBinder(Binder binder, Relation.Join join, Bound left, Bound right) {
        this.binder = binder;
        this.join = join;
        this.left = left;
        this.right = right;
    }

    Bound bind(Scope outer) {
        checkTableNames();
        Scalar condition = condition(outer);
        return switch (join.kind()) {
            case LEFT_SEMI -> filtered(JoinKind.SEMI, left, right, condition);
            case LEFT_ANTI -> filtered(JoinKind.ANTI, left, right, condition);
            case RIGHT_SEMI -> filtered(JoinKind.SEMI, right, left, condition);
            case RIGHT_ANTI -> filtered(JoinKind.ANTI, right, left, condition);
            case INNER, CROSS -> joined(JoinKind.INNER, left.attributes(), right.attributes(), condition);
            case LEFT -> joined(JoinKind.LEFT, left.attributes(), right.nullableAttributes(), condition);
            case RIGHT -> joined(JoinKind.RIGHT, left.nullableAttributes(), right.attributes(), condition);
            case FULL -> joined(JoinKind.FULL, left.nullableAttributes(), right.nullableAttributes(), condition);
        };
    }

    private Scalar condition(Scope outer) {
        if (join.condition() != null) {
            List<Attribute> both = new ArrayList<>(left.attributes());
            both.addAll(right.attributes());
            return new ExpressionBinder(binder, outer.with(both), Clause.ON).condition(join.condition());
        }
        return join.using().stream()
                .map(name -> call(
                        "=",
                        find(left.attributes(), name).value(),
                        find(right.attributes(), name).value()))
                .reduce((one, other) -> call("and", one, other))
                .orElse(Scalar.Constant.TRUE);
    }

    private static Bound filtered(JoinKind kind, Bound kept, Bound probed, Scalar condition) {
        return new Bound(new Plan.Join(kind, kept.plan(), probed.plan(), condition), kept.attributes());
    }

    /** A USING column stands once, in the left side's place, with the value of the side that always has one. */
    private Bound joined(JoinKind kind, List<Attribute> lefts, List<Attribute> rights, Scalar condition) {
        List<Attribute> attributes = new ArrayList<>(lefts);
        attributes.addAll(rights);
        List<Assignment> computed = new ArrayList<>();
        for (Identifier name : join.using()) {
            Attribute one = find(lefts, name);
            Attribute other = find(rights, name);
            Scalar value = switch (kind) {
                case FULL -> call("coalesce", one.value(), other.value());
                case RIGHT -> other.value();
                default -> one.value();
            };
            int place = attributes.indexOf(one);
            attributes.replaceAll(column -> column.equals(one) || column.equals(other) ? column.merged() : column);
            if (place >= 0) {
                attributes.add(
                        place, new Attribute(one.name(), binder.symbols().column(value, computed), value.nullable()));
            }
        }
        Plan plan = new Plan.Join(kind, left.plan(), right.plan(), condition);
        return new Bound(Symbols.extend(plan, computed), attributes);
    }

    private Scalar call(String function, Scalar first, Scalar second) {
        return binder.functions().scalar(function, List.of(first, second));
    }

    private static Attribute find(List<Attribute> side, Identifier name) {
        return Scope.EMPTY
                .with(side)
                .resolve(new Expression.Column(name.position(), List.of(name.text()), false), List.of());
    }

    private void checkTableNames() {
        Set<String> taken = tableNames(left);
        taken.retainAll(tableNames(right));
        if (!taken.isEmpty()) {
            throw new TarnException(
                    ErrorCode.DUPLICATE_NAME,
                    "Not unique table/alias: '" + taken.iterator().next() + "'",
                    join.right().position(),
                    "Give one of them another alias.");
        }
    }

    private static Set<String> tableNames(Bound side) {
        return side.attributes().stream()
                .map(Attribute::qualifier)
                .distinct()
                .filter(qualifier -> !qualifier.isEmpty())
                .map(qualifier -> Names.fold(String.join(".", qualifier)))
                .collect(Collectors.toCollection(HashSet::new));
    }
}
