package dev.tarn.cli.output;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.JsonText;
import dev.tarn.types.JsonValues;
import dev.tarn.types.Rows;
import dev.tarn.types.ValueText;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** An array of objects, one a line. */
final class JsonPrinter {
    private JsonPrinter() {}

    static long print(Rows rows, Writer out) throws IOException {
        List<String> keys = keys(rows.fields());
        long count = 0;
        while (rows.next()) {
            StringJoiner object = new StringJoiner(",", count++ == 0 ? "[{" : ",\n{", "}");
            for (int column = 0; column < keys.size(); column++) {
                DataType type = rows.fields().get(column).type();
                object.add(keys.get(column) + ":" + value(rows.get(column), type));
            }
            out.write(object.toString());
        }
        out.write(count == 0 ? "[]\n" : "]\n");
        return count;
    }

    /** A repeated name gets a number, since readers of JSON keep one value for a key. */
    private static List<String> keys(List<Field> fields) {
        Set<String> keys = new LinkedHashSet<>();
        for (Field field : fields) {
            String key = field.name();
            for (int number = 2; !keys.add(key); number++) {
                key = field.name() + "_" + number;
            }
        }
        return keys.stream().map(JsonPrinter::quoted).toList();
    }

    private static String value(@Nullable Object value, DataType type) {
        if (value == null || value instanceof Boolean) {
            return String.valueOf(value);
        }
        if (type.isNested()) {
            return JsonText.print(JsonValues.of(value, type));
        }
        String text = ValueText.of(value, type);
        boolean number = type.isFloating() ? Double.isFinite(((Number) value).doubleValue()) : type.isNumeric();
        return number || type.is(DataType.Kind.JSON) ? text : quoted(text);
    }

    private static String quoted(String text) {
        StringBuilder quoted = new StringBuilder().append('"');
        JsonStringEncoder.getInstance().quoteAsString(text, quoted);
        return quoted.append('"').toString();
    }
}
