package dev.tarn.session.statements;

import dev.tarn.catalog.CopyErrors;
import dev.tarn.catalog.CopyErrors.BadFile;
import dev.tarn.catalog.CopyErrors.BadRow;
import dev.tarn.catalog.Privilege;
import dev.tarn.syntax.SqlParser;
import dev.tarn.syntax.tree.Argument;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Name;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;

/** {@code copy_errors_history} and {@code copy_errors(…)}. Users see their own statements, and administrators all. */
final class CopyErrorTables {
    private record Line(BadFile file, BadRow row) {}

    private CopyErrorTables() {}

    /** The name under which a table's errors are kept. */
    static String nameOf(Name table, StatementContext context) {
        return context.names()
                .lakeName(table)
                .map(path -> Names.fold(path.catalog()) + "." + String.join(".", path.path()))
                .orElseGet(() -> context.names().table(table).toString());
    }

    static SystemTable<?> history(StatementContext context) {
        Listing<BadFile> listing = new Listing<BadFile>()
                .time(
                        "executed_at",
                        file -> file.job().executed(),
                        context.now().getZone())
                .text("job_id", file -> file.job().id())
                .text("table_name", file -> file.job().table())
                .text("user_name", file -> file.job().user())
                .column("base_snapshot_id", DataType.BIGINT, file -> file.job().baseSnapshot())
                .text("storage_location", file -> file.job().location())
                .text("file_path", BadFile::path)
                .text("file_state", file -> file.loaded() == 0 ? "SKIPPED" : "PARTIALLY_LOADED")
                .number("records_loaded_count", BadFile::loaded)
                .number("records_rejected_count", BadFile::rejected);
        return new SystemTable<>(listing, () -> visible(context));
    }

    /** The third argument, strict_consistency, cannot matter: the errors are recorded, and no file is read again. */
    static SystemTable<?> errors(List<Argument> arguments, StatementContext context) {
        List<Object> values = values(arguments);
        Name name = SqlParser.parseName((String) values.get(0));
        context.names().rights().require(Privilege.LOAD, context.names().securable(name));
        String table = nameOf(name, context);
        List<BadFile> all = visible(context).stream()
                .filter(file -> file.job().table().equals(table))
                .toList();
        String job = values.size() > 1
                ? (String) values.get(1)
                : all.isEmpty() ? "" : all.get(all.size() - 1).job().id();
        List<BadFile> files =
                all.stream().filter(file -> file.job().id().equals(job)).toList();
        if (files.isEmpty() && values.size() > 1) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "No COPY INTO with the job id '" + job + "' rejected rows for " + table,
                    "sys.copy_errors_history lists those that did.");
        }
        Listing<Line> listing = new Listing<Line>()
                .text("job_id", line -> line.file().job().id())
                .text("file_name", line -> line.file().path())
                .column("line_number", DataType.BIGINT, line -> line.row().line())
                .column("row_number", DataType.BIGINT, line -> line.row().row())
                .text("column_name", line -> line.row().column())
                .text("error", line -> line.row().error());
        CopyErrors errors = context.catalog().copyErrors();
        return new SystemTable<>(
                listing,
                () -> files.stream()
                        .flatMap(file -> errors.rows(file).stream().map(row -> new Line(file, row)))
                        .toList());
    }

    private static List<BadFile> visible(StatementContext context) {
        boolean all = context.access().isAdministrator();
        String user = context.access().user().toString();
        return context.catalog().copyErrors().history().stream()
                .filter(file -> all || file.job().user().equals(user))
                .toList();
    }

    private static List<Object> values(List<Argument> arguments) {
        List<Class<?>> types = List.of(String.class, String.class, Boolean.class);
        List<Object> values = new ArrayList<>();
        for (Argument argument : arguments) {
            if (argument.name() == null
                    && values.size() < types.size()
                    && argument.value() instanceof Expression.Literal literal
                    && literal.value() != null
                    && types.get(values.size()).isInstance(literal.value())) {
                values.add(literal.value());
            }
        }
        if (values.isEmpty() || values.size() < arguments.size()) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "copy_errors has wrong arguments",
                    "Write copy_errors('table' [, 'job id' [, strict_consistency]]).");
        }
        return values;
    }
}
