package dev.tarn.console;

import dev.tarn.session.Workbench;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.Rows;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The listings that the pages draw. Each is a statement that the user could have run, under the same privileges. */
final class ListingCall {
    private static final int SAMPLE_ROWS = 200;
    private static final int BRIEF_TEXT = 300;

    private ListingCall() {}

    /** The argument {@code name} is repeated for each part of a table's or a file's name. */
    static void answer(Call call) throws IOException {
        Form form = call.form();
        boolean sample = form.text("of").equals("sample");
        call.reply(Replies.table(list(form, call.workbench()), sample ? Replies.CELL_LENGTH : Integer.MAX_VALUE));
    }

    private static Rows list(Form form, Workbench workbench) {
        String subject = form.text("of");
        return switch (subject) {
            case "queries" -> queries(form, workbench.system("query_history"));
            case "load_history", "upkeep", "upkeep_errors", "hot_copies" -> workbench.system(subject);
            case "buckets" ->
                workbench.buckets(parts(form, 2).get(0), parts(form, 2).get(1));
            case "files" ->
                workbench.files(
                        parts(form, 1).get(0), parts(form, 1).stream().skip(1).toList());
            case "history" -> {
                // The name goes in a string, which must be read as it is written.
                workbench.read("SET sql_mode = 'NO_BACKSLASH_ESCAPES'");
                yield workbench.read(
                        "SELECT * FROM TABLE(table_history('" + name(form).replace("'", "''")
                                + "')) ORDER BY made_current_at DESC, snapshot_id DESC LIMIT " + SAMPLE_ROWS);
            }
            default -> workbench.read(statement(form));
        };
    }

    private static String statement(Form form) {
        return switch (form.text("of")) {
            case "catalogs" -> "SHOW CATALOGS";
            case "databases" -> "SHOW DATABASES";
            case "functions" -> "SHOW BUILTIN FUNCTIONS";
            case "backends" -> "SHOW BACKENDS";
            case "tables" -> "SHOW FULL TABLES FROM " + name(form);
            case "status" -> "SHOW TABLE STATUS FROM " + name(form);
            case "columns" -> "SHOW FULL COLUMNS FROM " + name(form);
            case "definition" -> "SHOW CREATE TABLE " + name(form);
            case "rollups" -> "DESC " + name(form) + " ALL";
            case "sizes" -> "SHOW DATA FROM " + name(form);
            case "partitions" -> "SHOW PARTITIONS FROM " + name(form);
            case "sample" -> "SELECT * FROM " + name(form) + " LIMIT " + SAMPLE_ROWS;
            default -> throw form.invalid("of", "");
        };
    }

    /** One query whole, or else all of them without their long parts, since the page asks every few seconds. */
    private static Rows queries(Form form, Rows history) {
        List<Field> fields = history.fields();
        List<String> names = fields.stream().map(Field::name).toList();
        List<List<@Nullable Object>> rows = history.toList();
        if (!form.text("id").isEmpty()) {
            Long id = form.number("id", 0, Long.MAX_VALUE);
            return Rows.of(
                    fields, rows.stream().filter(row -> id.equals(row.get(0))).toList());
        }
        for (List<@Nullable Object> row : rows) {
            row.set(names.indexOf("PROFILE"), null);
            int text = names.indexOf("STATEMENT");
            row.set(text, Replies.cut((String) row.get(text), BRIEF_TEXT));
        }
        return Rows.of(fields, rows);
    }

    private static String name(Form form) {
        return parts(form, 1).stream().map(Names::quote).collect(Collectors.joining("."));
    }

    private static List<String> parts(Form form, int least) {
        if (form.all("name").size() < least) {
            throw form.invalid("name", "Give it once for each part of the name.");
        }
        return form.all("name");
    }
}
