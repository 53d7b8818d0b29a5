package dev.tarn.bench.oracle;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.Streams;
import dev.tarn.check.CheckReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the checks and changes of one trial, and reports how they went. */
final class Judge {
    private static final int MOST_ROWS_SHOWN = 8;

    private final long seed;
    private final Client client;
    private final Report report;

    Judge(long seed, Client client, Report report) {
        this.seed = seed;
        this.client = client;
        this.report = report;
    }

    /** Only queries that are asked for the first time count towards the total. */
    void check(Check check, boolean first) {
        Answer reference = client.withoutShortcuts(check.reference());
        if (passes(check, check.reference(), reference)) {
            compare(check, reference, first);
        }
    }

    void checkFiles() {
        CheckReport found = client.checkFiles();
        if (!found.isSound()) {
            report.fail(new Report.Failure("Damage " + found.problems(), seed, client.script(), "/* " + found + " */"));
        }
    }

    /** False if it was refused. */
    boolean apply(Table table, Change change) {
        Optional<Answer> foreseen = change.foreseen().map(client::withoutShortcuts);
        Answer outcome = client.change(change.sql());
        report.countChange(outcome);
        if (outcome.isFault()) {
            fail(outcome.failure().orElseThrow(), change.sql());
        }
        if (outcome.failure().isPresent()) {
            return false;
        }
        change.effect().run();
        change.foreseen().ifPresent(rows -> {
            Check check = new Check(
                    "rows after a change", rows, List.of(new Check.Part("SELECT * FROM " + table.name)), false, false);
            if (passes(check, rows, foreseen.orElseThrow())) {
                compare(check, foreseen.orElseThrow(), false);
            }
        });
        return true;
    }

    private void compare(Check check, Answer reference, boolean first) {
        List<List<String>> rows = new ArrayList<>();
        List<Answer> answers = new ArrayList<>();
        for (Check.Part part : check.parts()) {
            Answer answer = client.withShortcuts(part.sql());
            if (!passes(check, part.sql(), answer)) {
                return;
            }
            answers.add(answer);
            answer.rows()
                    .forEach(row -> rows.add(
                            Stream.concat(row.stream(), part.padding().stream()).toList()));
        }
        report.countCheck(check, reference, answers, first);
        Multiset<List<String>> wanted = LinkedHashMultiset.create(reference.rows());
        Multiset<List<String>> found = LinkedHashMultiset.create(rows);
        if (!wanted.equals(found) || (check.ordered() && !rows.equals(reference.rows()))) {
            List<String> lines = new ArrayList<>(
                    List.of("SET enable_shortcuts = false;", check.reference() + ";", "SET enable_shortcuts = true;"));
            Streams.forEachPair(
                    check.parts().stream(),
                    answers.stream(),
                    (part, answer) -> lines.add(part.sql() + ";\n-- took " + answer.taken()));
            lines.add("-- missing: " + shown(Multisets.difference(wanted, found)));
            lines.add("-- too many: " + shown(Multisets.difference(found, wanted)));
            report.fail(
                    new Report.Failure("Mismatch in " + check.kind(), seed, client.script(), String.join("\n", lines)));
        }
    }

    /** A generated query is valid, so the one error that it may meet is an overflow which it was known to risk. */
    private boolean passes(Check check, String sql, Answer answer) {
        if (answer.overflowed() && check.mayOverflow()) {
            report.countOverflow();
        } else {
            answer.failure().ifPresent(failure -> fail(failure, sql));
        }
        return answer.failure().isEmpty();
    }

    private void fail(RuntimeException failure, String sql) {
        report.fail(new Report.Failure(Report.kindOf(failure), seed, client.script(), sql + ";\n-- " + failure));
    }

    private static String shown(Multiset<List<String>> rows) {
        return rows.entrySet().stream().limit(MOST_ROWS_SHOWN).toList().toString();
    }
}
