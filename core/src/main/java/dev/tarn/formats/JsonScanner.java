package dev.tarn.formats;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.tarn.types.TarnException;
import java.io.CharConversionException;
import java.io.Closeable;
import java.io.IOException;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;

/** Walks the objects of a JSON file, whether they follow one another or stand in an array. Numbers keep their digits. */
final class JsonScanner implements Closeable {
    private static final String ADVICE = "A JSON file holds objects, one after another or in one array.";

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();
    private final InputFile file;
    private final JsonParser parser;
    private final long linesAbove;

    JsonScanner(InputFile file) throws IOException {
        this.file = file;
        parser = FACTORY.createParser(file.open());
        linesAbove = 0;
    }

    /** Walks one line of the file. */
    JsonScanner(InputFile file, byte[] line, long number) throws IOException {
        this.file = file;
        parser = FACTORY.createParser(line);
        linesAbove = number - 1;
    }

    /** Moves into the next object, past what is left of this one, and says whether there is one. */
    boolean nextRow() throws IOException {
        parser.skipChildren();
        JsonToken token = parser.nextToken();
        while (token == JsonToken.END_ARRAY
                || (token == JsonToken.START_ARRAY
                        && parser.getParsingContext().getParent().inRoot())) {
            token = parser.nextToken();
        }
        if (token != null && token != JsonToken.START_OBJECT) {
            throw invalid("a row is not a JSON object", ADVICE);
        }
        return token != null;
    }

    /** Moves to the next value of the row, and gives its key; null at the row's end. */
    @Nullable
    String nextKey() throws IOException {
        String key = parser.nextFieldName();
        if (key != null) {
            parser.nextToken();
        }
        return key;
    }

    JsonToken token() {
        return parser.currentToken();
    }

    /** The value as text. It is in JSON's own notation if it is nested, or if that is asked for. */
    String value(boolean asJson) throws IOException {
        if (!asJson && token().isScalarValue()) {
            return parser.getText();
        }
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = FACTORY.createGenerator(text)) {
            int depth = 0;
            do {
                depth += token().isStructStart() ? 1 : token().isStructEnd() ? -1 : 0;
                if (token().isNumeric()) {
                    copy.writeNumber(parser.getText());
                } else {
                    copy.copyCurrentEvent(parser);
                }
            } while (depth > 0 && parser.nextToken() != null);
        }
        return text.toString();
    }

    /** Walks to the end, and says what is malformed on the way, if anything. */
    @Nullable
    TarnException flaw() throws IOException {
        try {
            while (nextRow()) {
                parser.skipChildren();
            }
            return null;
        } catch (JsonProcessingException failure) {
            return malformed(failure);
        } catch (CharConversionException notText) {
            return invalid("the text is not UTF-8", "Save the file as UTF-8.");
        } catch (TarnException notAnObject) {
            return notAnObject;
        }
    }

    long line() {
        return linesAbove + parser.currentTokenLocation().getLineNr();
    }

    TarnException invalid(String cause, String fix) {
        return file.invalid(line(), cause, fix);
    }

    TarnException malformed(JsonProcessingException failure) {
        // What follows a colon or a bracket speaks of the parser's own settings.
        String cause = failure.getOriginalMessage().replaceFirst("(?s)(: | \\((for|start|not|\\d+, from)).*", "");
        String fix = cause.contains("UTF-8") ? "Save the file as UTF-8." : ADVICE;
        return file.invalid(
                        linesAbove + parser.currentLocation().getLineNr(), "the JSON is malformed (" + cause + ")", fix)
                .because(failure);
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
