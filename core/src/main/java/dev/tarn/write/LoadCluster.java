package dev.tarn.write;

import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Scalar;
import dev.tarn.schema.Column;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.TableDefinition;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Other machines that compute the rows of one load and write its files, so that no row passes through this process.
 * A method that writes ends by leaving a {@link SharedFolder#REPORT} of {@link Delivery deliveries} in the order's folders.
 */
public interface LoadCluster {
    /**
     * The load's rows, as the cluster must extend and fit them.
     *
     * @param computed the values of further fields. A symbol's number is the position of a field before it.
     */
    record Source(List<Scalar> computed, RowFitter fitter) {}

    /** The paths or URLs of files that the cluster has written. It knows the {@link Address#PARTITION} of each. */
    record Written(List<Column> columns, List<String> addresses) {}

    /** For each partition that an AUTO table must get besides these, the least values that it takes. */
    List<List<@Nullable Object>> missingPartitions(
            Source source, TableDefinition table, List<PartitionDefinition> known);

    void load(Source source, FileOrder order);

    /** Writes the same rows again, with the order's columns. */
    void copy(Written rows, FileOrder order);

    /** Writes what a plan makes of the rows, which its scan stands for. It gives the order's columns, then the partition. */
    void compute(Plan plan, ZoneId zone, Written rows, FileOrder order);

    /** Refuses such a plan if the cluster could not compute it. */
    void check(Plan plan, ZoneId zone);
}
