package dev.tarn.console;

import dev.tarn.http.Exchange;
import dev.tarn.session.Session;
import dev.tarn.session.Workbench;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** The JSON that the pages read. Values go as the text that the mysql client shows, so no digit is lost. */
final class Replies {
    /** The grid asks again for a cell that it is to show whole. */
    static final int CELL_LENGTH = 1000;

    private Replies() {}

    static void json(Exchange exchange, int status, Map<String, ?> object) throws IOException {
        exchange.stream(status, json -> Exchange.write(object, json));
    }

    static void refuse(Exchange exchange, int status, String message) throws IOException {
        json(exchange, status, Map.of("error", Map.of("message", message)));
    }

    static void fail(Exchange exchange, TarnException failure) throws IOException {
        int status =
                failure.code() == ErrorCode.LOGIN_DENIED ? HttpStatus.UNAUTHORIZED_401 : HttpStatus.BAD_REQUEST_400;
        json(exchange, status, Map.of("error", error(failure)));
    }

    static Map<String, ?> error(TarnException failure) {
        Map<String, Object> error = new HashMap<>();
        error.put("code", failure.code().name());
        error.put("message", String.valueOf(failure.getMessage()));
        Optional.ofNullable(failure.position())
                .ifPresent(place -> error.putAll(Map.of("line", place.line(), "column", place.column())));
        return error;
    }

    static Map<String, ?> session(Call call) {
        Workbench.Standing standing = call.workbench().standing();
        Session editor = call.desk().editor();
        return Map.of(
                "user", editor.user(),
                "database", editor.database(),
                "transaction", editor.inTransaction(),
                "administrator", standing.administrator(),
                "diskBytes", standing.diskBytes());
    }

    static List<?> columns(List<Field> fields) {
        return fields.stream()
                .map(field -> Map.of("name", field.name(), "type", field.type().toString(), "kind", kind(field.type())))
                .toList();
    }

    /** Reads the rows to their end, and cuts each value to so many characters. */
    static Map<String, ?> table(Rows rows, int cellLength) {
        List<List<@Nullable String>> all = new ArrayList<>();
        try (rows) {
            while (rows.next()) {
                List<@Nullable String> row = new ArrayList<>();
                rows.fields().forEach(field -> row.add(cut(rows.text(row.size()), cellLength)));
                all.add(row);
            }
        }
        return Map.of("columns", columns(rows.fields()), "rows", all);
    }

    static @Nullable String cut(@Nullable String text, int length) {
        return text == null || text.length() <= length
                ? text
                : text.substring(0, Character.isLowSurrogate(text.charAt(length)) ? length + 1 : length) + "…";
    }

    private static String kind(DataType type) {
        return type.isNumeric() ? "number" : type.isDate() ? "date" : "text";
    }
}
