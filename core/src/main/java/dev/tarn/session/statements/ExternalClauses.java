package dev.tarn.session.statements;

import com.google.common.base.Strings;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.Owner;
import dev.tarn.lake.IcebergCreator;
import dev.tarn.lake.hive.HiveDefinition;
import dev.tarn.lake.hive.HiveType;
import dev.tarn.lake.hive.TableColumn;
import dev.tarn.syntax.tree.ColumnDefinition;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.syntax.tree.TableClauses;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;

/** What the clauses of CREATE TABLE mean for ENGINE = hive, iceberg or broker. */
record ExternalClauses(Statement.CreateTable create, TableClauses clauses, String engine) {
    private static final List<String> CLAUSES =
            List.of("EXTERNAL", "ENGINE", "COMMENT", "PARTITION BY", "PARTITION BY LIST", "PROPERTIES", "LOCATION");

    void check() {
        List<String> refused = new ArrayList<>(clauses.written());
        refused.addAll(create.lake().written());
        refused.removeAll(CLAUSES);
        refused.removeIf(clause -> clause.equals("BROKER PROPERTIES") && engine.equals("broker"));
        if (!create.indexes().isEmpty()) {
            refused.add("An index");
        }
        if (clauses.partitioning() != null
                && !clauses.partitioning().partitions().isEmpty()) {
            refused.add("A list of partitions");
        }
        if (!refused.isEmpty()) {
            throw TarnException.unsupported(
                    refused.get(0) + " with ENGINE=" + engine,
                    create.position(),
                    "It takes COMMENT, PARTITION BY LIST (…) () and PROPERTIES.");
        }
        if (engine.equals("broker")) {
            requireColumns();
        }
        if (create.columns().stream()
                        .map(column -> Names.fold(column.name()))
                        .distinct()
                        .count()
                < create.columns().size()) {
            throw new TarnException(
                    ErrorCode.DUPLICATE_NAME,
                    "Duplicate column name in '" + create.name() + "'",
                    create.position(),
                    "Rename one.");
        }
    }

    HiveDefinition definition(HiveName name, Owner owner) {
        List<TableColumn> columns = new ArrayList<>();
        for (ColumnDefinition column : create.columns()) {
            if (!IcebergCreator.field(column).nullable()
                    && engine.equals("hive")
                    && !clauses.properties().containsKey("table")) {
                throw TarnException.unsupported("NOT NULL in a Hive table", column.position(), "Remove it.");
            }
            columns.add(new TableColumn(column.name(), HiveType.of(column.type()), column.comment()));
        }
        List<Expression> keys = partitionKeys();
        for (int i = 0; i < keys.size(); i++) {
            int place = columns.size() - keys.size() + i;
            if (place < 1
                    || !(keys.get(i) instanceof Expression.Column key
                            && Names.same(key.name(), columns.get(place).name()))) {
                throw new TarnException(
                        ErrorCode.INVALID_DEFINITION,
                        "The partition field must be at the end of the schema",
                        keys.get(i).position(),
                        "Partition by the last columns, in their order, and keep at least one other.");
            }
        }
        return new HiveDefinition(name, owner, columns, keys.size(), Strings.nullToEmpty(clauses.comment()));
    }

    List<Expression> partitionKeys() {
        return clauses.partitioning() == null
                ? create.lake().partitionBy()
                : clauses.partitioning().keys();
    }

    void requireColumns() {
        if (create.columns().isEmpty()) {
            throw new TarnException(
                    ErrorCode.INVALID_DEFINITION,
                    "The table needs columns",
                    create.position(),
                    "Write them like (id INT, name STRING).");
        }
    }

    /** A table at a stated location is never managed, so dropping it cannot delete what was there. */
    boolean isExternal() {
        return clauses.external()
                || clauses.properties().containsKey("location")
                || create.lake().location() != null;
    }
}
