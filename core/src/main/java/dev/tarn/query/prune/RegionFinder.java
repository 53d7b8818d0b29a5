package dev.tarn.query.prune;

import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import dev.tarn.query.plan.Comparison;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.schema.Column;
import dev.tarn.schema.FileFilter;
import dev.tarn.types.DataType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out what a condition says of one scan's columns. Whatever it cannot read allows every row. */
final class RegionFinder {
    private final Map<Symbol, Column> columns;
    private final Constants constants;
    private final ComparisonReader comparisons;

    private final List<FileFilter> filters;

    RegionFinder(Map<Symbol, Column> columns, Constants constants) {
        this(columns, constants, List.of());
    }

    /** It notes the parts of values that these filters can look for. */
    RegionFinder(Map<Symbol, Column> columns, Constants constants, List<FileFilter> filters) {
        this.filters = filters;
        this.columns = columns;
        this.constants = constants;
        this.comparisons = new ComparisonReader(columns, constants.zone());
    }

    /** Where the condition may have this truth value. A row where it is NULL is in neither region. */
    Region where(Scalar condition, boolean truth) {
        if (condition instanceof Scalar.Constant constant) {
            return Objects.equals(constant.value(), truth) ? Region.ALL : Region.NONE;
        }
        if (!(condition instanceof Scalar.Call call)) {
            return compare(condition, Comparison.EQUAL, new Scalar.Constant(truth, DataType.BOOLEAN));
        }
        List<Scalar> arguments = call.arguments();
        return switch (call.name()) {
            case "not" -> where(arguments.get(0), !truth);
            case "and", "or" ->
                combine(call.name().equals("and") == truth, arguments.stream().map(part -> where(part, truth)));
            case "in" -> in(arguments.get(0), arguments.subList(1, arguments.size()), truth);
            case "is_null" -> within(arguments.get(0), truth ? Range.singleton(Point.NULL) : Point.NOT_NULL);
            case "<=>" -> truth ? same(arguments.get(0), arguments.get(1)) : Region.ALL;
            case "like" -> truth && arguments.size() == 2 ? like(arguments.get(0), arguments.get(1)) : Region.ALL;
            case "starts_with", "ends_with", "array_contains" ->
                truth ? containing(arguments.get(0), arguments.get(1)) : Region.ALL;
            default ->
                Comparison.find(call.name())
                        .map(test -> compare(arguments.get(0), truth ? test : test.negated(), arguments.get(1)))
                        .orElse(Region.ALL);
        };
    }

    private Region in(Scalar tested, List<Scalar> list, boolean truth) {
        // Taking many single values out one by one costs more than it can save.
        if (!truth && list.size() > 100) {
            return Region.ALL;
        }
        Comparison test = truth ? Comparison.EQUAL : Comparison.NOT_EQUAL;
        return combine(!truth, list.stream().map(value -> compare(tested, test, value)));
    }

    private Region compare(Scalar left, Comparison test, Scalar right) {
        if (!comparisons.reads(left)) {
            return comparisons.reads(right) ? compare(right, test.mirrored(), left) : Region.ALL;
        }
        return constants
                .evaluate(right)
                .map(constant ->
                        constant.value() == null ? Region.NONE : comparisons.region(left, test, constant.value()))
                .orElse(Region.ALL);
    }

    private Region same(Scalar left, Scalar right) {
        Region bothNull = Region.allOf(Stream.of(left, right)
                .map(side -> side instanceof Scalar.Constant constant && constant.value() != null
                        ? Region.NONE
                        : within(side, Range.singleton(Point.NULL)))
                .toList());
        return Region.anyOf(List.of(compare(left, Comparison.EQUAL, right), bothNull));
    }

    private Region like(Scalar text, Scalar pattern) {
        if (!(pattern instanceof Scalar.Constant constant && constant.value() instanceof String typed)) {
            return Region.ALL;
        }
        List<String> pieces = List.of(typed.split("[%_\\\\]", -1));
        return Region.allOf(List.of(startingWith(text, pieces.get(0)), having(text, pieces)));
    }

    private Region containing(Scalar whole, Scalar part) {
        DataType type = whole.type().is(DataType.Kind.ARRAY) ? whole.type().child(0) : whole.type();
        boolean alike = type.isText() ? part.type().isText() : type.equals(part.type());
        return filters.isEmpty() || !alike
                ? Region.ALL
                : having(
                        whole,
                        constants.evaluate(part).map(Scalar.Constant::value).stream()
                                .toList());
    }

    private Region having(Scalar whole, List<?> parts) {
        Column column = whole instanceof Scalar.Reference reference ? columns.get(reference.symbol()) : null;
        if (column == null
                || filters.stream().noneMatch(filter -> filter.column().id() == column.id() && filter.findsParts())) {
            return Region.ALL;
        }
        return new Region(List.of(new Box(
                Map.of(),
                parts.stream().map(part -> new Box.Part(column.id(), part)).collect(Collectors.toSet()))));
    }

    private Region startingWith(Scalar text, String prefix) {
        if (prefix.isEmpty() || prefix.charAt(prefix.length() - 1) >= Character.MIN_SURROGATE - 1) {
            return within(text, Range.atLeast(new Point(prefix)));
        }
        int last = prefix.length() - 1;
        String next = prefix.substring(0, last) + (char) (prefix.charAt(last) + 1);
        return within(text, Range.closedOpen(new Point(prefix), new Point(next)));
    }

    private Region within(Scalar value, Range<Point> range) {
        Column column = value instanceof Scalar.Reference reference ? columns.get(reference.symbol()) : null;
        return column == null ? Region.ALL : Region.of(column.id(), ImmutableRangeSet.of(range));
    }

    private static Region combine(boolean all, Stream<Region> parts) {
        return all ? Region.allOf(parts.toList()) : Region.anyOf(parts.toList());
    }
}
