package dev.tarn.formats;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One JSON value as maps, lists, strings and {@link Word}s. A number keeps its digits. */
final class JsonValues {
    /** A number, true, false or null. */
    record Word(String text) {}

    private JsonValues() {}

    /** Reads the value at which the parser stands. */
    static Object read(JsonParser json, long row) throws IOException {
        return read(json, row, json.currentTokenLocation().getByteOffset() + TextScanner.LONGEST_ROW);
    }

    /** What a field gets: a string's content, or else JSON text. */
    static @Nullable String text(Object value, boolean keepsJson) {
        if (value instanceof Word word) {
            return switch (word.text()) {
                case "null" -> null;
                case "true" -> keepsJson ? "true" : "1";
                case "false" -> keepsJson ? "false" : "0";
                default -> word.text();
            };
        }
        return value instanceof String text ? text : json(value);
    }

    static String json(Object value) {
        StringBuilder json = new StringBuilder();
        write(value, json);
        return json.toString();
    }

    private static Object read(JsonParser json, long row, long lastByte) throws IOException {
        if (!json.currentToken().isStructStart()) {
            return json.currentToken() == JsonToken.VALUE_STRING ? json.getText() : new Word(json.getText());
        }
        boolean isObject = json.isExpectedStartObjectToken();
        Map<String, Object> object = new LinkedHashMap<>();
        List<Object> array = new ArrayList<>();
        while (!json.nextValue().isStructEnd()) {
            if (json.currentTokenLocation().getByteOffset() > lastByte) {
                throw ByteLines.tooLong("row " + row);
            }
            if (isObject) {
                object.put(json.currentName(), read(json, row, lastByte));
            } else {
                array.add(read(json, row, lastByte));
            }
        }
        return isObject ? object : array;
    }

    private static void write(Object value, StringBuilder json) {
        String comma = "";
        if (value instanceof Map<?, ?> object) {
            json.append('{');
            for (Map.Entry<?, ?> member : object.entrySet()) {
                write(member.getKey(), json.append(comma));
                write(member.getValue(), json.append(':'));
                comma = ",";
            }
            json.append('}');
        } else if (value instanceof List<?> array) {
            json.append('[');
            for (Object element : array) {
                write(element, json.append(comma));
                comma = ",";
            }
            json.append(']');
        } else if (value instanceof Word word) {
            json.append(word.text());
        } else {
            JsonStringEncoder.getInstance().quoteAsString((String) value, json.append('"'));
            json.append('"');
        }
    }
}
