package dev.tarn.session.statements;

import dev.tarn.catalog.Privilege;
import dev.tarn.formats.DorisProperties;
import dev.tarn.formats.RowSource;
import dev.tarn.lake.DorisFiles;
import dev.tarn.lake.FileAddress;
import dev.tarn.lake.PrefixWriter;
import dev.tarn.lake.PrefixWriter.Outcome;
import dev.tarn.session.Result;
import dev.tarn.session.access.Access;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Position;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** INTO OUTFILE, and s3() and local() as a source or as the target of an INSERT. */
final class OutfileStatements {
    static final List<Field> FIELDS = List.of(
            new Field("FileNumber", DataType.INT),
            new Field("TotalRows", DataType.BIGINT),
            new Field("FileSize", DataType.BIGINT),
            new Field("URL", DataType.VARCHAR),
            new Field("WriteTimeSec", DataType.VARCHAR),
            new Field("WriteSpeedKB", DataType.VARCHAR));

    private OutfileStatements() {}

    static void mayWrite(Statement.Outfile outfile, Access access) {
        mayWrite(outfile.path(), outfile.properties(), access);
    }

    static void mayInsert(Statement.InsertFiles insert, Access access) {
        mayWrite(
                FileAddress.pathOf(insert.function(), new DorisProperties(insert.properties())),
                insert.properties(),
                access);
    }

    static void mayWrite(String path, Map<String, String> properties, Access access) {
        Optional<String> catalog = FileAddress.catalogOf(path);
        if (catalog.isEmpty()) {
            access.global(Privilege.ADMIN);
            access.requireWritable();
            return;
        }
        access.catalog(Privilege.CREATE, catalog.get());
        DorisProperties stated = new DorisProperties(properties);
        // A marker has a name of the user's choice, and takes the place of any file with that name.
        if (stated.flag(PrefixWriter.DELETE_EXISTING)
                || stated.text(PrefixWriter.MARKER).isPresent()) {
            access.catalog(Privilege.DROP, catalog.get());
        }
    }

    static Result outfile(Statement.Outfile outfile, StatementContext context) {
        PrefixWriter writer = files(context)
                .writer(outfile.path(), outfile.format(), "\t", new DorisProperties(outfile.properties()));
        return Result.of(FIELDS, List.of(summary(writer, rows(outfile.query(), context), outfile.position())));
    }

    static Result insert(Statement.InsertFiles insert, StatementContext context) {
        DorisProperties properties = new DorisProperties(insert.properties());
        String path = FileAddress.pathOf(insert.function(), properties);
        PrefixWriter writer = files(context).writer(path, properties.required("format", "csv"), ",", properties);
        return Result.affected(
                writer.write(rows(insert.query(), context), insert.position()).rows());
    }

    /** Writes the rows, and gives a value for each of {@link #FIELDS}. */
    static List<?> summary(PrefixWriter writer, RowSource rows, Position position) {
        long start = System.nanoTime();
        Outcome outcome = writer.write(rows, position);
        double seconds = (System.nanoTime() - start) / 1e9;
        return List.of(
                (long) outcome.files(),
                outcome.rows(),
                outcome.bytes(),
                outcome.url(),
                String.format(Locale.ROOT, "%.3f", seconds),
                String.format(Locale.ROOT, "%.2f", outcome.bytes() / 1024.0 / seconds));
    }

    private static RowSource rows(Query query, StatementContext context) {
        return context.planner().prepare(query).source();
    }

    /** The rows of s3() or local(). */
    static RowSource read(String function, Map<String, String> declared, StatementContext context) {
        DorisProperties properties = new DorisProperties(declared);
        String path = FileAddress.pathOf(function, properties);
        FileAddress.catalogOf(path)
                .ifPresentOrElse(
                        catalog -> context.access().catalog(Privilege.SELECT, catalog),
                        () -> context.access().global(Privilege.ADMIN));
        List<Field> schema =
                properties.text(CsvSchema.PROPERTY).map(CsvSchema::parse).orElse(List.of());
        RowSource rows = files(context).read(path, properties);
        return schema.isEmpty()
                ? rows
                : CsvSchema.apply(
                        schema, rows, properties.list("path_partition_keys").size(), context);
    }

    static DorisFiles files(StatementContext context) {
        return context.lake().dorisFiles(context.snapshot(), context.lakeContext());
    }
}
