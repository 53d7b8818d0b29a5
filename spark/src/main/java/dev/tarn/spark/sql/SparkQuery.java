package dev.tarn.spark.sql;

import dev.tarn.formats.RowSource;
import dev.tarn.query.function.CallContext;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.session.spark.SparkJob;
import dev.tarn.spark.connect.IcebergRuntime;
import dev.tarn.spark.connect.Requirement;
import dev.tarn.spark.scalar.SparkScalars;
import dev.tarn.write.LoadCluster;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.connect.proto.Relation;
import org.apache.spark.connect.proto.SQL;
import org.apache.spark.connect.proto.WithRelations;

/** A statement in Spark's SQL, with the views that it reads and what it needs of the session. */
public final class SparkQuery {
    private final String sql;
    private final Map<Input, String> inputs;
    private final Set<Requirement> requirements;

    private SparkQuery(String sql, Map<Input, String> inputs, Set<Requirement> requirements) {
        this.sql = sql;
        this.inputs = inputs;
        this.requirements = requirements;
    }

    /** A SELECT whose columns are named as a {@link RowSource}'s are. */
    public static SparkQuery of(SparkJob job) {
        return of(job, false);
    }

    /** The same for EXPLAIN, without the rows that Tarn would send. */
    public static List<String> explain(SparkJob job) {
        return of(job, true).lines();
    }

    private static SparkQuery of(SparkJob job, boolean explained) {
        Inputs inputs = new Inputs(job);
        SparkRenderer renderer = new SparkRenderer(job.call(), inputs::scan, new Sources(job, inputs, explained)::leaf);
        SparkQuery query = new SparkQuery(renderer.render(job.plan()), inputs.all(), renderer.requirements());
        return inputs.all().keySet().stream().anyMatch(input -> input.format().equals(Input.ICEBERG))
                ? query.requiring(new IcebergRuntime())
                : query;
    }

    /** The same for a plan whose one scan reads data files that Spark has written, under this name. */
    public static SparkQuery of(Plan plan, CallContext call, LoadCluster.Written files, String name) {
        WrittenFiles written = new WrittenFiles(files, name);
        SparkRenderer renderer = new SparkRenderer(call, written::scan, (source, used, scalars) -> {
            throw new IllegalArgumentException(source.description() + " is no table");
        });
        return new SparkQuery(renderer.render(plan), Map.of(written.input(), name), renderer.requirements());
    }

    public static SparkQuery of(String sql) {
        return new SparkQuery(sql, Map.of(), Set.of());
    }

    public String sql() {
        return sql;
    }

    public Set<Requirement> requirements() {
        return requirements;
    }

    /** Other SQL over the same views. */
    public SparkQuery with(String otherSql) {
        return new SparkQuery(otherSql, inputs, requirements);
    }

    /** With one more column, whose value has the positions of the others as the numbers of its symbols. */
    public SparkQuery extended(Scalar value, int position, CallContext call) {
        Set<Requirement> all = new LinkedHashSet<>(requirements);
        String computed = new SparkScalars(call, new Surroundings() {
                    @Override
                    public String column(Symbol symbol) {
                        return RowSource.column(symbol.number());
                    }

                    @Override
                    public String subquery(Scalar.Subquery subquery) {
                        throw new IllegalArgumentException("A column's value has a subquery");
                    }

                    @Override
                    public void require(Requirement requirement) {
                        all.add(requirement);
                    }
                })
                .render(value);
        return new SparkQuery(
                "SELECT *, " + computed + " AS " + RowSource.column(position) + " FROM (" + sql + ")", inputs, all);
    }

    public SparkQuery requiring(Requirement requirement) {
        Set<Requirement> all = new LinkedHashSet<>(requirements);
        all.add(requirement);
        return new SparkQuery(sql, inputs, all);
    }

    public Relation relation() {
        Relation root =
                Relation.newBuilder().setSql(SQL.newBuilder().setQuery(sql)).build();
        if (inputs.isEmpty()) {
            return root;
        }
        WithRelations.Builder whole = WithRelations.newBuilder().setRoot(root);
        inputs.forEach((input, name) -> whole.addReferences(input.relation(name)));
        return Relation.newBuilder().setWithRelations(whole).build();
    }

    private List<String> lines() {
        return Stream.concat(
                        inputs.entrySet().stream().flatMap(view -> view.getKey().lines(view.getValue())),
                        Stream.of(sql))
                .toList();
    }
}
