package dev.tarn.syntax.tree;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What Dremio's CREATE TABLE … AS says besides its name, field list and query. ROW ACCESS POLICY has no place here:
 * the parser refuses it.
 *
 * @param routing the word before PARTITION BY
 * @param partitionBy columns, or calls of transforms
 * @param storeAs empty when the clause is absent
 */
public record LakeClauses(
        Relation.@Nullable Version branch,
        @Nullable Routing routing,
        List<Expression> partitionBy,
        List<Identifier> distributeBy,
        List<Identifier> localSortBy,
        List<Identifier> clusterBy,
        Map<String, String> tableProperties,
        @Nullable String location,
        List<Argument> storeAs,
        boolean singleWriter) {
    public enum Routing {
        HASH,
        ROUNDROBIN,
        STRIPED
    }

    /** The names of the clauses that were written, for refusing them where they do not apply. */
    public List<String> written() {
        return new ClauseNames()
                .add("AT BRANCH", branch != null)
                .add("PARTITION BY", !partitionBy.isEmpty())
                .add("DISTRIBUTE BY", !distributeBy.isEmpty())
                .add("LOCALSORT BY", !localSortBy.isEmpty())
                .add("CLUSTER BY", !clusterBy.isEmpty())
                .add("TBLPROPERTIES", !tableProperties.isEmpty())
                .add("LOCATION", location != null)
                .add("STORE AS", !storeAs.isEmpty())
                .add("WITH SINGLE WRITER", singleWriter)
                .toList();
    }
}
