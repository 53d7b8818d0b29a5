package dev.tarn.formats;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A path such as {@code $.order."unit price"[0]}. Each step is a key, an index, or {@link #EVERY}. */
public record JsonPath(List<Object> steps) {
    public static final JsonPath ROOT = new JsonPath(List.of());

    private static final Integer EVERY = -1;
    private static final Pattern STEP = Pattern.compile("\\.?\\[(\\d{1,9}|\\*)]|\\.\"([^\"]*)\"|\\.([^.\\[\"]+)");

    public static JsonPath parse(String text) {
        if (!text.startsWith("$")) {
            throw invalid(text);
        }
        List<Object> steps = new ArrayList<>();
        Matcher step = STEP.matcher(text);
        for (int at = text.equals("$.") ? 2 : 1; at < text.length(); at = step.end()) {
            if (!step.region(at, text.length()).lookingAt()) {
                throw invalid(text);
            }
            String index = step.group(1);
            if (index == null) {
                steps.add(step.group(2) == null ? step.group(3) : step.group(2));
            } else {
                steps.add(index.equals("*") ? EVERY : Integer.valueOf(index));
            }
        }
        return new JsonPath(steps);
    }

    /** Reads a JSON array of paths. */
    public static List<JsonPath> parseAll(String array) {
        List<JsonPath> paths = new ArrayList<>();
        try (JsonParser json = new JsonFactory().createParser(array)) {
            boolean opened = json.nextToken() == JsonToken.START_ARRAY;
            while (opened && json.nextToken() == JsonToken.VALUE_STRING) {
                paths.add(parse(json.getText()));
            }
            if (!opened || json.currentToken() != JsonToken.END_ARRAY || json.nextToken() != null) {
                throw invalid(array);
            }
            return paths;
        } catch (IOException malformed) {
            throw invalid(array).because(malformed);
        }
    }

    /** The value within one that {@link JsonValues} has read, or null if there is none. */
    @Nullable
    Object find(Object value) {
        Object found = value;
        for (int i = 0; i < steps.size() && found != null; i++) {
            if (steps.get(i) instanceof String key) {
                found = found instanceof Map<?, ?> object ? object.get(key) : null;
            } else if (!(found instanceof List<?> array)) {
                return null;
            } else if (steps.get(i).equals(EVERY)) {
                JsonPath rest = new JsonPath(steps.subList(i + 1, steps.size()));
                return array.stream().map(rest::find).filter(Objects::nonNull).toList();
            } else {
                int index = (Integer) steps.get(i);
                found = index < array.size() ? array.get(index) : null;
            }
        }
        return found;
    }

    /** Moves a parser from the start of a value to the start of this part of it, if there is one. */
    boolean seek(JsonParser json) throws IOException {
        for (Object step : steps) {
            JsonToken start = step instanceof String ? JsonToken.START_OBJECT : JsonToken.START_ARRAY;
            if (json.currentToken() != start || !seek(json, step)) {
                return false;
            }
        }
        return true;
    }

    private static boolean seek(JsonParser json, Object step) throws IOException {
        for (int index = 0; !json.nextValue().isStructEnd(); index++) {
            if (step.equals(step instanceof String ? json.currentName() : index)) {
                return true;
            }
            json.skipChildren();
        }
        return false;
    }

    private static TarnException invalid(String text) {
        return new TarnException(
                ErrorCode.INVALID_ARGUMENT,
                "Invalid json path: " + text,
                "Write json_root as $.data, and jsonpaths as [\"$.id\", \"$.tags[0]\"].");
    }
}
