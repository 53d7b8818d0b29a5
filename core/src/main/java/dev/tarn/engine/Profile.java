package dev.tarn.engine;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One operator of a query that ran: its processor time and the rows that it gave, with its inputs. */
public record Profile(String operator, Duration time, long rows, List<Profile> inputs) {
    private static final Set<String> WRAPPERS = Set.of("", "RESULT_COLLECTOR", "EXPLAIN_ANALYZE");

    /** Runs a SELECT, drops its rows, and gives its top operator. */
    public static Profile of(String sql, EngineConnection connection) {
        Object json = connection
                .execute("EXPLAIN (ANALYZE, FORMAT json) " + sql)
                .get(0)
                .get(1);
        try (JsonParser parser = new JsonFactory().createParser(String.valueOf(json))) {
            parser.nextToken();
            Profile top = read(parser);
            while (WRAPPERS.contains(top.operator) && top.inputs.size() == 1) {
                top = top.inputs.get(0);
            }
            return top;
        } catch (IOException malformed) {
            throw new UncheckedIOException(malformed);
        }
    }

    private static Profile read(JsonParser parser) throws IOException {
        String operator = "";
        double seconds = 0;
        long rows = 0;
        List<Profile> inputs = new ArrayList<>();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String field = parser.currentName();
            parser.nextToken();
            switch (field) {
                case "type" -> operator = parser.getText();
                case "timing" -> seconds = parser.getDoubleValue();
                case "intermediate_rows" -> rows = parser.getLongValue();
                case "operator", "children" -> {
                    while (parser.nextToken() == JsonToken.START_OBJECT) {
                        inputs.add(read(parser));
                    }
                }
                default -> parser.skipChildren();
            }
        }
        return new Profile(operator, Duration.ofNanos((long) (seconds * 1e9)), rows, inputs);
    }
}
