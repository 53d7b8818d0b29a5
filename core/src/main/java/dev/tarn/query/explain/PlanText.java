package dev.tarn.query.explain;

import dev.tarn.catalog.Partition;
import dev.tarn.query.PreparedQuery;
import dev.tarn.query.plan.Assignment;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.prune.Selection;
import dev.tarn.types.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A plan as an indented outline, with what each scan reads. */
public final class PlanText implements Plan.Visitor<String> {
    private static final int MOST_LISTED = 20;

    private final PreparedQuery query;
    private final boolean verbose;
    private final ScalarText scalars = new ScalarText();
    private final List<String> lines = new ArrayList<>();

    private PlanText(PreparedQuery query, boolean verbose) {
        this.query = query;
        this.verbose = verbose;
    }

    /** The verbose form lists every partition and file, and ends with the engine's SQL. */
    public static List<String> lines(PreparedQuery query, boolean verbose) {
        PlanText text = new PlanText(query, verbose);
        text.lines.add("RESULT: " + list(query.source().fields(), Field::name));
        text.add(query.plan(), "  ");
        if (verbose) {
            text.lines.add("");
            text.lines.add("Engine SQL: " + query.source().sql());
        }
        return text.lines;
    }

    private void add(Plan step, String indent) {
        String text = step.accept(this);
        text.lines().forEach(line -> lines.add(indent + line));
        String deeper = text.isEmpty() ? indent : indent + "  ";
        step.inputs().forEach(input -> add(input, deeper));
        for (Plan subquery : Plans.subqueries(step)) {
            lines.add(deeper + "SUBQUERY");
            add(subquery, deeper + "  ");
        }
    }

    @Override
    public String scan(Plan.Scan scan) {
        Selection read = query.selection().apply(scan);
        List<Partition> all = scan.table().regularPartitions();
        long tablets = read.partitions().stream()
                .mapToLong(partition -> partition.definition().buckets())
                .sum();
        long files =
                all.stream().mapToLong(partition -> partition.files().size()).sum();
        List<String> text = new ArrayList<>();
        text.add("SCAN " + scan.table()
                + scan.table().rollupName().map(name -> "(" + name + ")").orElse(""));
        text.add("  partitions=" + read.partitions().size() + "/" + all.size() + " ("
                + String.join(",", abridged(read.partitions(), Partition::name)) + ")");
        text.add("  tablets=" + read.tablets() + "/" + tablets);
        text.add("  files=" + read.files().size() + "/" + files + ", rows=" + read.rows());
        abridged(
                        read.files(),
                        file -> file.isInline()
                                ? "(in the catalog)"
                                : file.stored().path())
                .forEach(path -> text.add("    " + path));
        return String.join("\n", text);
    }

    @Override
    public String source(Plan.Source source) {
        String detail = query.reads().apply(source).detail();
        return "READ " + source.description() + (detail.isEmpty() ? "" : ": " + detail);
    }

    @Override
    public String values(Plan.Values values) {
        return "VALUES: rows=" + values.rows().size();
    }

    @Override
    public String filter(Plan.Filter filter) {
        return "FILTER: " + filter.condition().accept(scalars);
    }

    @Override
    public String unnest(Plan.Unnest unnest) {
        return "LATERAL VIEW: " + ScalarText.name(unnest.element()) + " in "
                + unnest.array().accept(scalars);
    }

    @Override
    public String extend(Plan.Extend extend) {
        List<Assignment> computed = extend.added().stream()
                .filter(added -> !(added.value() instanceof Scalar.Reference column
                        && column.symbol().label().equals(added.symbol().label())))
                .toList();
        return computed.isEmpty() ? "" : "COMPUTE: " + list(computed, this::assignment);
    }

    @Override
    public String project(Plan.Project project) {
        return "";
    }

    @Override
    public String aggregate(Plan.Aggregate aggregate) {
        String groups = list(aggregate.sets(), set -> "(" + list(set, ScalarText::name) + ")");
        return "AGGREGATE BY " + groups + ": " + list(aggregate.aggregates(), this::assignment);
    }

    @Override
    public String join(Plan.Join join) {
        return join.kind() + " JOIN: " + join.condition().accept(scalars);
    }

    @Override
    public String distinct(Plan.Distinct distinct) {
        return "DISTINCT";
    }

    @Override
    public String sort(Plan.Sort sort) {
        return "SORT: " + list(sort.keys(), key -> key.value().accept(scalars) + (key.descending() ? " DESC" : ""));
    }

    @Override
    public String limit(Plan.Limit limit) {
        return "LIMIT " + (limit.count() == null ? "ALL" : limit.count())
                + (limit.offset() == 0 ? "" : " OFFSET " + limit.offset());
    }

    @Override
    public String combine(Plan.Combine combine) {
        return combine.operator();
    }

    @Override
    public String recursion(Plan.Recursion recursion) {
        return "RECURSIVE " + recursion.previous().name() + (recursion.all() ? " UNION ALL" : " UNION");
    }

    @Override
    public String with(Plan.With with) {
        return "WITH " + list(with.shared(), table -> table.name());
    }

    @Override
    public String read(Plan.Read read) {
        return "READ " + read.table().name();
    }

    private String assignment(Assignment assignment) {
        return ScalarText.name(assignment.symbol()) + " := "
                + assignment.value().accept(scalars);
    }

    private <T> List<String> abridged(List<T> items, Function<T, String> text) {
        List<String> shown = new ArrayList<>(items.stream()
                .limit(verbose ? items.size() : MOST_LISTED)
                .map(text)
                .toList());
        if (shown.size() < items.size()) {
            shown.add("… " + (items.size() - shown.size()) + " more");
        }
        return shown;
    }

    private static <T> String list(List<T> items, Function<T, String> text) {
        return items.stream().map(text).collect(Collectors.joining(", "));
    }
}
