package dev.tarn.query.bind;

import dev.tarn.catalog.Rights;
import dev.tarn.catalog.Snapshot;
import dev.tarn.formats.RowSource;
import dev.tarn.formats.TableSource;
import dev.tarn.lake.hive.ForeignTable;
import dev.tarn.query.function.CallContext;
import dev.tarn.query.function.Occasion;
import dev.tarn.query.plan.Scalar;
import dev.tarn.syntax.tree.Argument;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.syntax.tree.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Everything outside its own text that one statement's names can mean. */
public record Environment(
        Snapshot snapshot,
        Rights rights,
        CallContext call,

        Function<Expression.Variable, Scalar.Constant> variables,
        HiddenColumns hidden,
        LakeReader lake,
        FileFunctions files,
        IcebergReader iceberg,
        MetastoreReader metastore,
        SystemReader system,
        Function<List<Argument>, RowSource> copyErrors) {
    /** All that a plan depends on besides its query, the snapshot's version and the {@link Occasion}. */
    public List<Object> surroundings() {
        return List.of(call.zone(), call.database(), call.user(), call.client(), call.settings(), hidden);
    }

    /** Gathers a table of {@code information_schema} or {@code mysql}. */
    public interface SystemReader {
        RowSource read(String database, String table, NameFilter filter);
    }

    /** What a statement sees of tables besides their declared columns. */
    public enum HiddenColumns {
        /** A UNIQUE table's hidden columns can be named. */
        NAMED,
        /** They are in {@code *} too, and tombstones are rows like others. */
        SHOWN,
        /** They can be named, and so can each row's file and position. */
        ADDRESSED
    }

    /** Opens what s3() or local() names, if the user may. */
    public interface FileFunctions {
        RowSource read(String function, Map<String, String> properties);
    }

    /** Opens a file or folder. The options are those of {@code TABLE(name(option => value))}. */
    public interface LakeReader {
        TableSource read(Namespace.LakeName name, List<Argument> options);
    }

    /** What the metastore holds besides Tarn's own tables. */
    public interface MetastoreReader {
        Optional<ForeignTable> find(Name name);

        /** For one that is neither a view nor a link. */
        TableSource read(ForeignTable table, Relation.@Nullable Version version);

        /** The overloads of a database's alias function, or with null of a global one. */
        List<Statement.CreateFunction> aliases(@Nullable String database, String name);
    }

    public interface IcebergReader {
        /** Empty if the name is not an Iceberg table's. */
        Optional<TableSource> read(Namespace.LakeName name, Relation.@Nullable Version version);

        /** The rows of a function such as {@code table_history}. */
        RowSource inspect(Name table, String function);
    }
}
