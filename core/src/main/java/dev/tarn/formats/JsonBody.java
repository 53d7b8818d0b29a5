package dev.tarn.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a JSON body, one in memory at a time. */
final class JsonBody {
    private interface Records {
        void accept(Object value) throws IOException;
    }

    private final JsonFactory parsers = new JsonFactory();
    private final BodyFormat.Json format;
    private final List<BodyField> fields;
    private final BodyRows rows;
    private long number;

    JsonBody(BodyFormat.Json format, List<BodyField> fields, BodyRows rows) {
        this.format = format;
        this.fields = fields;
        this.rows = rows;
    }

    void read(InputStream input) throws IOException {
        if (format.lineDelimiter() == null) {
            readDocuments(input);
            return;
        }
        ByteLines lines = new ByteLines(input, format.lineDelimiter());
        while (lines.startRow()) {
            lines.keepLine();
            number = lines.line();
            readLine(lines);
        }
    }

    /** Nobody can say how many rows a broken document has, so it fails the load. */
    private void readDocuments(InputStream input) throws IOException {
        try (JsonParser json = parsers.createParser(input)) {
            number = 1;
            Optional<String> fault = records(json, value -> {
                add(value);
                number++;
            });
            if (fault.isPresent()) {
                throw new TarnException(ErrorCode.INVALID_FILE, "Cannot load the body: " + fault.get(), "");
            }
        } catch (JsonProcessingException | CharConversionException malformed) {
            throw new TarnException(
                    ErrorCode.INVALID_FILE, "Cannot load row " + number + ": " + notJson(malformed), "Correct it.");
        }
    }

    private void readLine(ByteLines line) throws IOException {
        List<Object> values = new ArrayList<>();
        Optional<String> fault;
        try (JsonParser json = parsers.createParser(line.kept(), 0, line.length())) {
            fault = records(json, values::add);
        } catch (JsonProcessingException | CharConversionException malformed) {
            fault = Optional.of(notJson(malformed) + "; if a value spans lines, set read_json_by_line to false");
        }
        if (fault.isPresent()) {
            rows.reject(number, fault.get(), () -> new String(line.kept(), 0, line.length(), UTF_8));
            return;
        }
        for (Object value : values) {
            add(value);
        }
    }

    /** Hands on the records of each document, and says what is wrong if one has another shape than was stated. */
    private Optional<String> records(JsonParser json, Records records) throws IOException {
        while (json.nextToken() != null) {
            if (!format.root().seek(json)) {
                return Optional.of("JSON Root not found; check json_root");
            }
            if (json.isExpectedStartArrayToken() != format.outerArray()) {
                return Optional.of(
                        format.outerArray()
                                ? "JSON data is not an array-object, `strip_outer_array` must be FALSE"
                                : "JSON data is array-object, `strip_outer_array` must be TRUE");
            }
            if (!format.outerArray()) {
                records.accept(JsonValues.read(json, number));
            }
            while (format.outerArray() && json.nextToken() != JsonToken.END_ARRAY) {
                records.accept(JsonValues.read(json, number));
            }
            while (!json.getParsingContext().inRoot()) {
                json.nextToken();
            }
        }
        return Optional.empty();
    }

    private void add(Object record) throws IOException {
        List<@Nullable String> values = new ArrayList<>(fields.size());
        StringBuilder present = new StringBuilder();
        for (BodyField field : fields) {
            if (field.role() == BodyField.Role.PRESENCE) {
                values.add(present.toString());
                continue;
            }
            Object value = find(record, values.size());
            if (value == null && field.role() == BodyField.Role.REQUIRED) {
                rows.reject(number, "it lacks the key column '" + field.name() + "'", () -> JsonValues.json(record));
                return;
            }
            present.append(value == null ? '0' : '1');
            values.add(value == null ? field.fallback().get() : JsonValues.text(value, field.keepsJson()));
        }
        if (values.stream().anyMatch(JsonBody::hasHalfCharacter)) {
            rows.reject(number, "a \\u escape in it is half of a surrogate pair", () -> JsonValues.json(record));
        } else if (present.indexOf("1") >= 0) {
            rows.accept(number, values);
        } else {
            String cause = format.paths().isEmpty()
                    ? "it is not an object with a key that matches a column; check columns and json_root"
                    : "nothing in it matches jsonpaths";
            rows.reject(number, cause, () -> JsonValues.json(record));
        }
    }

    private @Nullable Object find(Object record, int field) {
        if (!format.paths().isEmpty()) {
            return field < format.paths().size() ? format.paths().get(field).find(record) : null;
        }
        if (!(record instanceof Map<?, ?> object)) {
            return null;
        }
        String name = fields.get(field).name();
        Object exact = object.get(name);
        return exact != null
                ? exact
                : object.entrySet().stream()
                        .filter(member -> name.equalsIgnoreCase((String) member.getKey()))
                        .map(Map.Entry::getValue)
                        .findFirst()
                        .orElse(null);
    }

    private static boolean hasHalfCharacter(@Nullable String text) {
        for (int i = 0; text != null && i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && !Character.isSupplementaryCodePoint(text.codePointAt(i++))) {
                return true;
            }
        }
        return false;
    }

    private static String notJson(IOException malformed) {
        String detail =
                malformed instanceof JsonProcessingException json ? json.getOriginalMessage() : malformed.getMessage();
        return "it is not valid JSON (" + String.valueOf(detail).split(" \\((start marker|for \\w+ starting)", 2)[0]
                + ")";
    }
}
