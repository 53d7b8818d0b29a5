package dev.tarn.session.statements;

import dev.tarn.catalog.Table;
import dev.tarn.formats.DateSpellings;
import dev.tarn.formats.FileTable;
import dev.tarn.formats.Headings;
import dev.tarn.formats.RowSource;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import dev.tarn.write.ColumnMapping;
import dev.tarn.write.DatePattern;
import dev.tarn.write.FileSpelling;
import dev.tarn.write.Fitting;
import dev.tarn.write.Load;
import dev.tarn.write.Rehearsal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The way from files into one table, which COPY INTO and {@code tarn load} share. It is always strict. */
final class FileLoad {
    private final Table table;
    private final String source;
    private final FileSpelling spelling;
    private final StatementContext context;

    /** {@code source} is what messages call the files. */
    FileLoad(Table table, String source, FileSpelling spelling, StatementContext context) {
        this.table = table;
        this.source = source;
        this.spelling = spelling;
        this.context = context;
    }

    /** From options that the reader has checked. */
    static FileSpelling spelling(Map<String, List<String>> options) {
        Function<String, Optional<String>> option =
                name -> Optional.ofNullable(options.get(name)).map(values -> values.get(0));
        return new FileSpelling(
                option.apply("DATE_FORMAT").map(DatePattern::new).orElse(null),
                option.apply("TIMESTAMP_FORMAT").map(DatePattern::new).orElse(null),
                option.apply("TIME_FORMAT").map(DatePattern::ofTime).orElse(null),
                option.apply("DECIMAL_SEPARATOR")
                        .map(FileSpelling::isDecimalComma)
                        .orElse(false));
    }

    /** Writes the files as they are. Only if a value does not fit are they searched for other spellings of dates. */
    <T> T write(FileTable files, Function<Load, T> writer) {
        Load load = load(files);
        try {
            return writer.apply(load);
        } catch (TarnException failure) {
            if (failure.code() != ErrorCode.INVALID_VALUE) {
                throw failure;
            }
            return writer.apply(load(withSettledDates(files).orElseThrow(() -> failure)));
        }
    }

    Optional<FileTable> withSettledDates(FileTable files) {
        ColumnMapping mapping = mapping(files);
        List<Integer> dates = table.definition().columns().stream()
                .filter(column -> column.type().isDate() && !spelling.states(column.type()))
                .flatMap(column -> mapping.fieldOf(column).stream().boxed())
                .filter(field -> files.columns().get(field).type().isText())
                .toList();
        return DateSpellings.settle(files, dates, context.engine());
    }

    Load load(FileTable files) {
        return load(files, files.rows(), mapping(files));
    }

    Load load(FileTable files, RowSource rows, ColumnMapping mapping) {
        return new Load(rows, files::parts, mapping, table.partitions(), new Fitting(true, context.now(), spelling));
    }

    Rehearsal rehearse(Load load) {
        return context.writer().rehearse(table, load);
    }

    ColumnMapping mapping(FileTable files) {
        return files.named()
                ? ColumnMapping.byName(table, named(files), source)
                : ColumnMapping.byPosition(table, files.fileColumns(), source);
    }

    /** A column goes by the name that a table made from the file would give it, if the table has no other for it. */
    private List<Field> named(FileTable files) {
        Set<String> wanted =
                table.definition().columnNames().stream().map(Names::fold).collect(Collectors.toSet());
        List<String> tidy =
                Headings.forTable(files.columns().stream().map(Field::name).toList());
        List<Field> fields = new ArrayList<>();
        for (Field field : files.columns()) {
            int index = fields.size();
            // A repeated heading that has no column of its own is passed on as it is, and so is refused if it matches.
            String heading = index < files.fileColumns() ? files.heading(index) : field.name();
            String name = Stream.of(field.name(), tidy.get(index))
                    .filter(candidate -> wanted.contains(Names.fold(candidate)))
                    .findFirst()
                    .orElse(heading);
            fields.add(new Field(name, field.type()));
        }
        return fields;
    }
}
