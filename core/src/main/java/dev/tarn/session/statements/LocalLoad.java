package dev.tarn.session.statements;

import dev.tarn.catalog.Database;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Table;
import dev.tarn.formats.CopyOptions;
import dev.tarn.formats.FileFormat;
import dev.tarn.formats.FileSource;
import dev.tarn.formats.FileTable;
import dev.tarn.formats.InputFile;
import dev.tarn.formats.Origin;
import dev.tarn.schema.Column;
import dev.tarn.schema.NewTable;
import dev.tarn.session.access.Access;
import dev.tarn.syntax.SqlParser;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import dev.tarn.write.ColumnMapping;
import dev.tarn.write.FileSpelling;
import dev.tarn.write.Load;
import dev.tarn.write.StagedWrite;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code tarn load} does: files of this machine go into a table in one commit, and a missing table is made from them.
 *
 * @param type csv, json or parquet; null to go by the files' names
 * @param options those of COPY INTO
 * @param textColumns the columns of a new table that stay text, whatever they hold
 */
public record LocalLoad(
        Name table,
        List<InputFile> files,
        @Nullable String type,
        Map<String, List<String>> options,
        List<String> textColumns) {
    /**
     * @param definition the statement that made the table, if it was missing
     * @param ignored the files' columns that the table lacks
     * @param unfilled the table's columns that the files lack
     * @param keptAsText the new table's columns that mostly hold numbers or dates, each with a value that is neither
     */
    public record Outcome(
            long rows,
            @Nullable String definition,
            List<String> ignored,
            List<String> unfilled,
            List<String> keptAsText) {}

    /** It reads any file that the process can. */
    public void check(Access access) {
        access.global(Privilege.ADMIN);
        access.requireWritable();
    }

    public Outcome run(StatementContext context) {
        FileSource source = source(context);
        FileSpelling spelling = FileLoad.spelling(options);
        return context.names().find(table).isPresent()
                ? source.with(rows -> append(rows, spelling, context))
                : source.with(rows ->
                        create(new InferredTable(this, source.format(), rows, spelling, context), spelling, context));
    }

    FileSource source(StatementContext context) {
        String format = format();
        Map<String, List<String>> given = new LinkedHashMap<>(options);
        if (format.equals("json")) {
            given.putIfAbsent("EMPTY_AS_NULL", List.of("false"));
        }
        return new FileSource(
                context.lake().readers(context.lakeContext()),
                files,
                CopyOptions.parse(format, given, false),
                Origin.UNKNOWN);
    }

    String described() {
        return "'" + files.get(0).name() + "'";
    }

    private String format() {
        if (type != null) {
            return Names.fold(type);
        }
        Set<String> types = new TreeSet<>();
        for (InputFile file : files) {
            types.add(FileFormat.typeOf(file.name())
                    .orElseThrow(() -> new TarnException(
                            ErrorCode.INVALID_FILE,
                            "The name of '" + file.name() + "' does not tell its format",
                            "State the FILE_FORMAT: csv, json or parquet. Save a spreadsheet as CSV first.")));
        }
        if (types.size() > 1) {
            throw new TarnException(
                    ErrorCode.INVALID_FILE, "The files differ in format: " + types, "Load each format on its own.");
        }
        return types.iterator().next();
    }

    private Outcome append(FileTable rows, FileSpelling spelling, StatementContext context) {
        Table target = context.names().table(table);
        FileLoad load = new FileLoad(target, described(), spelling, context);
        return matched(load.write(rows, fitted -> context.writer().append(target, fitted)), target, rows, load);
    }

    /** The outcome for a table that exists, with the columns that only it or only the files have. */
    static Outcome matched(long loaded, Table target, FileTable rows, FileLoad load) {
        ColumnMapping mapping = load.mapping(rows);
        Set<Integer> used = new HashSet<>();
        List<String> unfilled = new ArrayList<>();
        for (Column column : target.definition().columns()) {
            mapping.fieldOf(column).ifPresentOrElse(used::add, () -> unfilled.add(column.name()));
        }
        List<String> ignored = IntStream.range(0, rows.fileColumns())
                .filter(field -> !used.contains(field) && !rows.heading(field).isEmpty())
                .mapToObj(rows::heading)
                .toList();
        return new Outcome(loaded, null, ignored, unfilled, List.of());
    }

    private Outcome create(InferredTable inferred, FileSpelling spelling, StatementContext context) {
        Database database = context.names().databaseOf(table);
        String definition = inferred.definition(database.name());
        NewTable defined = TableTranslation.define(
                (Statement.CreateTable) SqlParser.parse(definition), TableStatements.rules(context));
        Table draft = context.catalog().draftTable(database, table.last(), defined.definition(), defined.partitions());
        FileTable rows = inferred.files();
        Load load = new FileLoad(draft, described(), spelling, context)
                .load(
                        rows,
                        rows.rows(),
                        ColumnMapping.inOrder(draft, draft.definition().columns()));
        try (StagedWrite write = context.writer().stage(draft, load)) {
            write.commit(change -> change.createTable(database, draft));
            return new Outcome(write.rows(), definition, List.of(), List.of(), inferred.keptAsText());
        } catch (TarnException failure) {
            if (failure.code() != ErrorCode.INVALID_VALUE) {
                throw failure;
            }
            throw new TarnException(
                            failure.code(),
                            failure.reason(),
                            failure.fix() + " Or keep the column as text, with --text.")
                    .because(failure);
        }
    }
}
