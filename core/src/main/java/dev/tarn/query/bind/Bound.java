package dev.tarn.query.bind;

import com.google.common.collect.Iterables;
import dev.tarn.query.plan.Plan;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** A plan with the names of its columns. For a query, they are the plan's outputs, in order. */
public record Bound(Plan plan, List<Attribute> attributes) {
    /** The same rows under another qualifier and, if any are given, other column names. */
    Bound named(List<String> qualifier, List<String> columns, Position position) {
        long shown =
                attributes.stream().filter(attribute -> !attribute.hidden()).count();
        if (!columns.isEmpty() && columns.size() != shown) {
            throw new TarnException(
                    ErrorCode.COLUMN_COUNT,
                    "'%s' has %d columns but %d column names"
                            .formatted(Iterables.getLast(qualifier, ""), shown, columns.size()),
                    position,
                    "Give one name for each column.");
        }
        List<Attribute> renamed = new ArrayList<>();
        Iterator<String> names = columns.iterator();
        for (Attribute attribute : attributes) {
            renamed.add(attribute.named(
                    columns.isEmpty() || attribute.hidden() ? attribute.name() : names.next(), qualifier));
        }
        return new Bound(plan, renamed);
    }

    /** The same, where the later columns may keep their own names. */
    Bound namedFirst(List<String> qualifier, List<String> columns, Position position) {
        Stream<String> kept = attributes.stream().skip(columns.size()).map(Attribute::name);
        return named(qualifier, Stream.concat(columns.stream(), kept).toList(), position);
    }

    Bound under(List<String> qualifier) {
        return new Bound(
                plan,
                attributes.stream()
                        .map(column -> column.named(column.name(), qualifier))
                        .toList());
    }

    List<Attribute> nullableAttributes() {
        return attributes.stream().map(Attribute::orNull).toList();
    }
}
