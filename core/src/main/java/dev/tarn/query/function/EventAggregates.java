package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The aggregates that follow events through time. They pass over a row in which any argument is NULL. */
final class EventAggregates {
    private static final int MOST_CONDITIONS = 32;

    private EventAggregates() {}

    static void define(Entries table) {
        table.add(
                        "retention(conditions boolean...) array?",
                        "For each condition, whether it and the first were ever true.")
                .bind(EventAggregates::retention);
        table.add(
                        "window_funnel(seconds bigint, mode text, d moment, conditions boolean...) int?",
                        "How many of the conditions came true in turn within the seconds. The modes are default, deduplication, fixed and increase.")
                .bind(EventAggregates::funnel);
        table.add(
                        "sequence_match(pattern text, d moment, conditions boolean...) boolean?",
                        "Whether the rows that meet a condition match a pattern of `(?n)`, `.`, `.*` and `(?t>seconds)`.")
                .bind(call -> sequence(call, (pattern, events) -> pattern.count(events, 1) > 0));
        table.add(
                        "sequence_count(pattern text, d moment, conditions boolean...) bigint!",
                        "How often they match it, without overlaps.")
                .bind(call -> sequence(call, (pattern, events) -> pattern.count(events, Long.MAX_VALUE)));
    }

    private static Scalar retention(CallSite call) {
        return call.returning(DataType.array(DataType.BOOLEAN)).aggregate((sql, invocation, engine) -> {
            String seen = invocation.of("bit_or", bits(sql));
            return IntStream.range(0, conditions(call, 0))
                    .mapToObj(i -> "(%1$s & %2$d) = %2$d".formatted(seen, 1L << i | 1))
                    .collect(Collectors.joining(", ", "CASE WHEN " + seen + " IS NOT NULL THEN [", "] END"));
        });
    }

    private static Scalar funnel(CallSite call) {
        call.requireBetween(0, 0, Long.MAX_VALUE);
        if (!Funnel.MODES.contains((String) call.requireKnown(1))) {
            throw call.invalid(1, "is '" + call.known(1) + "'", "Give one of " + String.join(", ", Funnel.MODES) + ".");
        }
        return events(call, 2)
                .finish(
                        call,
                        List.of(0, 1),
                        row -> new Funnel(Event.sorted(row.text(0)), row.integer(1), row.text(2)).longest());
    }

    private static Scalar sequence(CallSite call, BiFunction<EventPattern, List<Event>, Object> answer) {
        if (new EventPattern((String) call.requireKnown(0)).lastCondition() > conditions(call, 2)) {
            throw call.invalid(0, "names a condition that is not given", "Conditions are numbered from 1.");
        }
        Gathering events = events(call, 1);
        Gathering gathering = call.signature().nulls() == Signature.Nulls.NEVER
                ? new Gathering(events.type(), events.sql().andThen(sql -> "coalesce(" + sql + ", '')"))
                : events;
        return gathering.finish(
                call,
                List.of(0),
                row -> answer.apply(
                        new EventPattern(row.text(1)),
                        Event.sorted(row.text(0)).stream()
                                .filter(event -> event.conditions() != 0)
                                .toList()));
    }

    private static int conditions(CallSite call, int first) {
        int count = call.arguments().size() - first;
        if (count > MOST_CONDITIONS) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    call.name() + " has " + count + " conditions",
                    "Give at most " + MOST_CONDITIONS + ".");
        }
        return count;
    }

    /** The conditions follow the moment. */
    private static Gathering events(CallSite call, int moment) {
        int count = conditions(call, moment + 1);
        return Gathering.joined(sql -> "epoch_us(%s) || ',' || %s"
                .formatted(sql.get(moment), bits(sql.subList(moment + 1, moment + 1 + count))));
    }

    private static String bits(List<String> conditions) {
        return IntStream.range(0, conditions.size())
                .mapToObj(i -> "CAST(" + conditions.get(i) + " AS BIGINT) * " + (1L << i))
                .collect(Collectors.joining(" + ", "(", ")"));
    }
}
