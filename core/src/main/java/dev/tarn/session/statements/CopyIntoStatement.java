package dev.tarn.session.statements;

import dev.tarn.catalog.Table;
import dev.tarn.formats.FileTable;
import dev.tarn.formats.RowSource;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import dev.tarn.write.ColumnMapping;
import dev.tarn.write.DatePattern;
import dev.tarn.write.FileSpelling;
import dev.tarn.write.Fitting;
import dev.tarn.write.Load;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** COPY INTO. It is strict whatever {@code enable_insert_strict} says. */
final class CopyIntoStatement {
    private static final List<Field> FIELDS = List.of(new Field("Records", DataType.BIGINT, false));

    private CopyIntoStatement() {}

    static Result run(Statement.CopyInto copy, StatementContext context) {
        Table table = context.names().table(copy.table());
        FileTable files = context.lake().copySource(context.snapshot(), copy, context.lakeContext());
        RowSource rows = files.rows();
        String source = "'" + copy.location() + "'";
        ColumnMapping columns = files.named()
                ? ColumnMapping.byName(table, rows.fields(), source)
                : ColumnMapping.byPosition(table, files.fileColumns(), source);
        Load load = new Load(
                rows, files::parts, columns, table.partitions(), new Fitting(true, context.now(), spelling(copy)));
        long records = context.writer().append(table, load);
        return Result.of(FIELDS, List.of(List.of(records)));
    }

    private static FileSpelling spelling(Statement.CopyInto copy) {
        return new FileSpelling(
                option(copy, "DATE_FORMAT", DatePattern::new).orElse(null),
                option(copy, "TIMESTAMP_FORMAT", DatePattern::new).orElse(null),
                option(copy, "DECIMAL_SEPARATOR", FileSpelling::isDecimalComma).orElse(false));
    }

    /** The reader has checked that the option is given at most once, with one value. */
    private static <T> Optional<T> option(Statement.CopyInto copy, String name, Function<String, T> parser) {
        return copy.options().stream()
                .filter(option -> option.name().equals(name))
                .findFirst()
                .map(option -> {
                    try {
                        return parser.apply(option.values().get(0));
                    } catch (TarnException invalid) {
                        throw invalid.at(option.position());
                    }
                });
    }
}
