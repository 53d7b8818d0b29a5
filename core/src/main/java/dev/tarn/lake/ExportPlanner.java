package dev.tarn.lake;

import dev.tarn.formats.Export;
import dev.tarn.formats.FileFormat;
import dev.tarn.formats.RowSource;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.LakeClauses;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks the clauses of Dremio's CTAS, and binds them to the query's columns. */
public final class ExportPlanner {
    private ExportPlanner() {}

    static void checkClauses(Statement.CreateTableAs statement) {
        Position position = statement.position();
        if (!statement.clauses().written().isEmpty()) {
            String clause = statement.clauses().written().get(0);
            throw new TarnException(
                    ErrorCode.UNSUPPORTED,
                    clause + " belongs to Doris tables, but '" + statement.name() + "' is in a catalog of files",
                    position,
                    counterpart(clause));
        }
        LakeClauses lake = statement.lake();
        refuseLocation(lake, position);
        for (String clause : List.of("AT BRANCH", "CLUSTER BY", "TBLPROPERTIES")) {
            if (lake.written().contains(clause)) {
                throw TarnException.unsupported(clause, position, "PARTITION BY and LOCALSORT BY arrange the files.");
            }
        }
        if (lake.singleWriter()
                && !(lake.partitionBy().isEmpty() && lake.distributeBy().isEmpty())) {
            throw partitionedSingleFile(position, "Remove PARTITION BY and DISTRIBUTE BY, or WITH SINGLE WRITER.");
        }
    }

    static void refuseLocation(LakeClauses lake, Position position) {
        if (lake.location() != null) {
            throw new TarnException(
                    ErrorCode.UNSUPPORTED,
                    "LOCATION clause is not supported in the query for this source",
                    position,
                    "The table's name gives its folder.");
        }
    }

    static TarnException partitionedSingleFile(Position position, String fix) {
        return new TarnException(
                ErrorCode.INVALID_STATEMENT,
                "Cannot partition data and write to a single file at the same time",
                position,
                fix);
    }

    private static String counterpart(String clause) {
        if (clause.startsWith("PARTITION BY")) {
            return "Write PARTITION BY (column) for a folder per value.";
        }
        if (clause.endsWith("KEY")) {
            return "LOCALSORT BY (column) sorts files.";
        }
        return switch (clause) {
            case "DISTRIBUTED BY" -> "Dremio's clause is DISTRIBUTE BY (column).";
            case "PROPERTIES" -> "STORE AS (type => …) takes the options of files.";
            default -> "Remove it.";
        };
    }

    static Export plan(Statement.CreateTableAs statement, RowSource query, FileFormat format, ExportDefaults defaults) {
        List<Field> fields = named(query.fields(), statement.columns(), statement.position());
        List<String> names = fields.stream().map(Field::name).toList();
        List<Identifier> partitionBy = statement.lake().partitionBy().stream()
                .map(ExportPlanner::partitionColumn)
                .toList();
        return new Export(
                new RowSource(query.sql(), fields, query.estimatedRows()),
                format,
                indexes("Distribution", statement.lake().distributeBy(), names),
                indexes("Partition", partitionBy, names),
                indexes("Sort", statement.lake().localSortBy(), names),
                new Export.Layout(
                        statement.lake().singleWriter()
                                || !statement.query().orderBy().isEmpty(),
                        format instanceof FileFormat.Parquet ? defaults.maxFileBytes() : Export.Layout.UNLIMITED,
                        defaults.compression(),
                        "",
                        false));
    }

    /** The fields under these names, if any are given. It fails unless a file can hold the names. */
    public static List<Field> named(List<Field> fields, List<Identifier> names, Position position) {
        if (!names.isEmpty() && names.size() != fields.size()) {
            throw new TarnException(
                    ErrorCode.COLUMN_COUNT,
                    "table's field list and the table's query field list have different counts",
                    names.get(0).position(),
                    "The list has " + names.size() + " and the query " + fields.size() + ".");
        }
        List<Field> named = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (Field field : fields) {
            String name =
                    names.isEmpty() ? field.name() : names.get(named.size()).text();
            if (name.isEmpty() || name.indexOf(0) >= 0) {
                throw new TarnException(
                        ErrorCode.INVALID_DEFINITION,
                        "Column " + (named.size() + 1) + " has no name that a file can hold",
                        position,
                        "Name it with AS.");
            }
            if (!seen.add(Names.fold(name))) {
                throw duplicate(name, position, "Rename one with AS, or give a field list.");
            }
            named.add(new Field(name, field.type()));
        }
        return named;
    }

    private static Identifier partitionColumn(Expression key) {
        if (key instanceof Expression.Column column && column.parts().size() == 1) {
            return new Identifier(column.position(), column.name());
        }
        throw TarnException.unsupported(
                "A partition transform", key.position(), "Select the expression under a name, and partition by that.");
    }

    private static List<Integer> indexes(String role, List<Identifier> wanted, List<String> names) {
        List<String> folded = names.stream().map(Names::fold).toList();
        List<Integer> indexes = new ArrayList<>();
        for (Identifier column : wanted) {
            int index = folded.indexOf(Names.fold(column.text()));
            if (index < 0) {
                throw new TarnException(
                        ErrorCode.UNKNOWN_COLUMN,
                        role + " column " + column + " is not in the SELECT list of CTAS!",
                        column.position(),
                        Spelling.suggest(column.text(), names, "Select it too."));
            }
            if (indexes.contains(index)) {
                throw duplicate(column.text(), column.position(), "List it once.");
            }
            indexes.add(index);
        }
        return indexes;
    }

    private static TarnException duplicate(String name, Position position, String fix) {
        return new TarnException(ErrorCode.DUPLICATE_NAME, "Duplicate column name [" + name + "]", position, fix);
    }
}
