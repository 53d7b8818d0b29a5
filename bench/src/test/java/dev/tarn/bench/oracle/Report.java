package dev.tarn.bench.oracle;

import com.google.common.base.Ascii;
import com.google.common.collect.EnumMultiset;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.TreeMultiset;
import dev.tarn.query.usage.Shortcut;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** What a run of trials did and found. */
final class Report {
    private static final int SHOWN_OF_EACH_KIND = 3;

    /** {@code script} leads up to the statements that went wrong. */
    record Failure(String kind, long seed, List<String> script, String statements) {
        String replay() {
            return script.stream().map(sql -> sql + ";\n").collect(Collectors.joining()) + statements + "\n";
        }
    }

    final Multiset<Shortcut> shortcuts = EnumMultiset.create(Shortcut.class);
    final List<Failure> failures = new ArrayList<>();
    private final Multiset<String> kinds = TreeMultiset.create();
    private final Multiset<String> refusals = HashMultiset.create();
    private final Path scripts;
    private int queries;
    private int queriesWithRows;
    private int checksWithRows;
    private int overflows;
    private int changes;

    /** Each failure leaves a script in this folder. */
    Report(Path scripts) {
        this.scripts = scripts;
    }

    /** The SELECTs whose rows were compared. One that is run again, with the shortcuts on or off, counts once. */
    int queries() {
        return queries;
    }

    double shareOfQueriesWithRows() {
        return (double) queriesWithRows / queries;
    }

    double shareOfChecksWithRows() {
        return (double) checksWithRows / kinds.size();
    }

    double shareOfChecksCompleted() {
        return (double) kinds.size() / (kinds.size() + overflows);
    }

    double shareOfChangesMade() {
        return 1 - (double) refusals.size() / changes;
    }

    void countCheck(Check check, Answer reference, List<Answer> parts, boolean first) {
        kinds.add(check.kind());
        checksWithRows += reference.rows().isEmpty() ? 0 : 1;
        parts.forEach(part -> shortcuts.addAll(part.taken()));
        if (first) {
            parts.forEach(this::countQuery);
            if (!check.parts().get(0).sql().equals(check.reference())) {
                countQuery(reference);
            }
        }
    }

    private void countQuery(Answer answer) {
        queries++;
        queriesWithRows += answer.rows().isEmpty() ? 0 : 1;
    }

    void countOverflow() {
        overflows++;
    }

    void countChange(Answer outcome) {
        changes++;
        outcome.failure().ifPresent(failure -> refusals.add(kindOf(failure)));
    }

    /** Its script is written at once, since the next fault may end the process. */
    void fail(Failure failure) {
        failures.add(failure);
        try {
            Files.createDirectories(scripts);
            Files.writeString(scriptOf(failure), "-- " + failure.kind() + "\n" + failure.replay());
        } catch (IOException unwritten) {
            throw new UncheckedIOException(unwritten);
        }
    }

    private Path scriptOf(Failure failure) {
        return scripts.resolve("seed-%d-%d.sql".formatted(failure.seed(), failures.indexOf(failure)));
    }

    /** Its message without the names, values and places. */
    static String kindOf(RuntimeException failure) {
        String message = failure instanceof TarnException known ? known.reason() : failure.toString();
        return Ascii.truncate(message.replaceAll("(?s)'.*?'|\".*?\"|\\d+", "_"), 140, "…");
    }

    /** The shortest few of each kind. */
    String describeFailures() {
        StringBuilder text = new StringBuilder();
        Multimaps.index(failures, Failure::kind).asMap().forEach((kind, alike) -> {
            text.append("\n%s (%d times)\n".formatted(kind, alike.size()));
            alike.stream()
                    .sorted(Comparator.comparingInt(
                            failure -> failure.statements().length()))
                    .limit(SHOWN_OF_EACH_KIND)
                    .forEach(failure -> text.append("  -Doracle.seed=%d, or ./tarn sql --data NEW %s\n%s"
                            .formatted(
                                    failure.seed(),
                                    scriptOf(failure),
                                    failure.statements().indent(4))));
        });
        return text.toString();
    }

    @Override
    public String toString() {
        return """
                %d queries, %d with rows, in %d checks, %d with rows. %d more checks met an overflow. %d failures.
                Checks: %s
                Queries that took each shortcut: %s
                %d changes, of which %d were refused, mostly for: %s""".formatted(
                queries,
                queriesWithRows,
                kinds.size(),
                checksWithRows,
                overflows,
                failures.size(),
                kinds,
                shortcuts,
                changes,
                refusals.size(),
                Iterables.limit(Multisets.copyHighestCountFirst(refusals).entrySet(), 12));
    }
}
