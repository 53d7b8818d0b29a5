package dev.tarn.check;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What a check read and found. It counts all findings, and keeps the first of each kind. */
public final class CheckReport {
    private static final int KEPT_PER_PROBLEM = 50;

    private final Multiset<Problem> counts = EnumMultiset.create(Problem.class);
    private final List<Finding> kept = new ArrayList<>();
    private long tables;
    private long copies;
    private long bytes;
    private long rows;

    CheckReport() {}

    /** Whether nothing is damaged. */
    public boolean isSound() {
        return problems().stream().noneMatch(Problem::isDamage);
    }

    public Set<Problem> problems() {
        return Collections.unmodifiableSet(counts.elementSet());
    }

    public List<Finding> findings() {
        return List.copyOf(kept);
    }

    /** The findings by kind, each kind with what to do, and then the totals. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        for (Problem problem : problems()) {
            lines.add((problem.isDamage() ? "DAMAGE: " : "NOTE: ") + problem.title());
            kept.stream().filter(one -> one.problem() == problem).forEach(one -> lines.add("  " + one.text()));
            if (counts.count(problem) > KEPT_PER_PROBLEM) {
                lines.add("  and " + (counts.count(problem) - KEPT_PER_PROBLEM) + " more");
            }
            lines.add("  What to do: " + problem.advice());
        }
        lines.add("Checked %s with %s, and %s of %s. %s"
                .formatted(
                        counted(tables, "table"),
                        counted(rows, "stored row"),
                        counted(copies, "file"),
                        counted(bytes, "byte"),
                        isSound() ? "No damage." : "The warehouse is damaged."));
        return lines;
    }

    @Override
    public String toString() {
        return String.join("\n", lines());
    }

    void add(Finding finding) {
        if (counts.add(finding.problem(), 1) < KEPT_PER_PROBLEM) {
            kept.add(finding);
        }
    }

    void countTable(long storedRows) {
        tables++;
        rows += storedRows;
    }

    void countCopy(long size) {
        copies++;
        bytes += size;
    }

    private static String counted(long count, String thing) {
        return String.format(Locale.ROOT, "%,d %s%s", count, thing, count == 1 ? "" : "s");
    }
}
