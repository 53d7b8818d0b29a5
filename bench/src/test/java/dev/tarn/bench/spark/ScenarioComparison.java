package dev.tarn.bench.spark;

import com.google.common.collect.HashMultiset;
import dev.tarn.bench.spark.BothEngines.Reply;
import dev.tarn.scenario.Scenario;
import dev.tarn.scenario.Step;
import dev.tarn.syntax.SqlParser;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Replays scenario files, and runs each of their queries on both engines. Every query gets one {@link Verdict}. */
final class ScenarioComparison {
    static final Path SCENARIOS = Path.of("../core/src/test/sql");

    private static final Pattern QUERY = Pattern.compile("(?i)[\\s(]*(SELECT|WITH|VALUES)\\b");
    /** A line of the local plan that reads anything but generated numbers, or what Tarn lists about itself. */
    private static final Pattern TABLE_READ = Pattern.compile(
            " *(SCAN |READ (?!(information_schema|mysql|sys)\\.|numbers\\(|table_[a-z]+$|copy_errors$)).*");

    enum Verdict {
        SAME_ROWS,
        /** It was sent, and failed with the local engine's kind of error. */
        SAME_ERROR,
        REFUSED,
        DIFFERENT,
        /** It reads only system tables, or only literals and variables, which Tarn answers under either engine. */
        ABOUT_TARN,
        /** It fails in the same way before any engine is asked. */
        INVALID
    }

    record Finding(String place, Verdict verdict, boolean readsTable, String detail) {}

    private final String url;
    private final Pattern places;
    private final List<Finding> findings = new ArrayList<>();

    /** Only the queries are compared whose place, as in {@code query/joins.sql:12}, holds the pattern. */
    ScenarioComparison(String url, Pattern places) {
        this.url = url;
        this.places = places;
    }

    List<Finding> run(Path scratch) throws IOException {
        try (Stream<Path> files = Files.walk(SCENARIOS)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                replay(file, Files.createTempDirectory(scratch.toRealPath(), "scenario"));
            }
        }
        return findings;
    }

    private void replay(Path file, Path home) throws IOException {
        Path files = Files.createDirectory(home.resolve("files"));
        List<Step> steps = Scenario.read(file, Map.of("TMP", files.toString())).steps();
        Function<Step, String> place = step -> SCENARIOS.relativize(file) + ":" + step.line();
        Predicate<Step> chosen = step -> places.matcher(place.apply(step)).find() && isQuery(step.sql());
        if (steps.stream().noneMatch(chosen)) {
            return;
        }
        int before = findings.size();
        try (BothEngines engines = new BothEngines(home.resolve("warehouse"), url)) {
            for (Step step : steps) {
                if (chosen.test(step)) {
                    findings.add(compare(place.apply(step), step.sql(), engines));
                } else {
                    // ScenarioTest holds what these give.
                    engines.local(step.sql());
                }
            }
        }
        System.out.println(SCENARIOS.relativize(file) + " " + counts(findings.subList(before, findings.size())));
    }

    static Map<Verdict, Long> counts(List<Finding> findings) {
        return findings.stream().collect(Collectors.groupingBy(Finding::verdict, TreeMap::new, Collectors.counting()));
    }

    private static boolean isQuery(String sql) {
        try {
            return SqlParser.parse(sql) instanceof Statement.Select;
        } catch (TarnException malformed) {
            return QUERY.matcher(sql).lookingAt();
        }
    }

    private static Finding compare(String place, String sql, BothEngines engines) {
        boolean readsTable = engines.local("EXPLAIN " + sql).rows().stream()
                .anyMatch(line -> TABLE_READ.matcher(line.get(0)).matches());
        Reply local = engines.local(sql);
        Reply plan = engines.spark("EXPLAIN " + sql);
        boolean sent = plan.failure() == null && plan.rows().get(0).get(0).startsWith("SPARK ");
        if (plan.failure() == null && !sent) {
            return readsTable
                    ? different(place, true, sql + " ran locally: " + plan)
                    : new Finding(place, Verdict.ABOUT_TARN, false, "");
        }
        Reply spark = engines.spark(sql);
        if (spark.isRefusalByName()) {
            return new Finding(
                    place, Verdict.REFUSED, readsTable, spark.failure().reason());
        }
        if (local.failure() != null
                && spark.failure() != null
                && local.failure().code() == spark.failure().code()) {
            return new Finding(place, sent ? Verdict.SAME_ERROR : Verdict.INVALID, readsTable, "");
        }
        if (sent && local.failure() == null && spark.failure() == null && haveSameRows(sql, local, spark)) {
            return new Finding(place, Verdict.SAME_ROWS, readsTable, "");
        }
        return different(place, readsTable, "%s%n    local: %.1500s%n    spark: %.1500s".formatted(sql, local, spark));
    }

    private static Finding different(String place, boolean readsTable, String detail) {
        System.out.println(place + "  " + detail);
        return new Finding(place, Verdict.DIFFERENT, readsTable, detail);
    }

    /** In the same order too, if the query states one. */
    private static boolean haveSameRows(String sql, Reply local, Reply spark) {
        return isOrdered(sql)
                ? local.rows().equals(spark.rows())
                : HashMultiset.create(local.rows()).equals(HashMultiset.create(spark.rows()));
    }

    private static boolean isOrdered(String sql) {
        try {
            Query query = ((Statement.Select) SqlParser.parse(sql)).query();
            return !query.orderBy().isEmpty();
        } catch (TarnException needsItsSqlMode) {
            return true;
        }
    }
}
