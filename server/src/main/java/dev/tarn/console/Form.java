package dev.tarn.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import dev.tarn.http.Exchange;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.Fields;
import org.eclipse.jetty.util.UrlEncoded;

/** A call's arguments: the URL-encoded body of a POST, or else the query string. */
record Form(Fields fields) {
    private static final int MOST_BYTES = 16 << 20;
    private static final int MOST_FIELDS = 100;

    static Form of(Exchange exchange) throws IOException {
        if (!exchange.request().getMethod().equals("POST")) {
            return new Form(Request.extractQueryParameters(exchange.request()));
        }
        byte[] body = exchange.body().readNBytes(MOST_BYTES + 1);
        if (body.length > MOST_BYTES) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The request is larger than " + (MOST_BYTES >> 20) + " MB",
                    "Upload data as a file, and run long scripts with tarn sql.");
        }
        Fields fields = new Fields();
        try {
            UrlEncoded.decodeTo(new String(body, UTF_8), fields::add, UTF_8, MOST_FIELDS);
        } catch (IllegalArgumentException | IllegalStateException malformed) {
            // Its message would quote the body, which may hold a password.
            throw new TarnException(ErrorCode.INVALID_ARGUMENT, "The body is not a URL-encoded form", "");
        }
        return new Form(fields);
    }

    /** Empty if it is missing. */
    String text(String name) {
        return Objects.requireNonNullElse(fields.getValue(name), "");
    }

    List<String> all(String name) {
        return fields.getValuesOrEmpty(name);
    }

    boolean flag(String name) {
        return text(name).equals("true");
    }

    long number(String name, long least, long most) {
        Long number = Longs.tryParse(text(name));
        if (number == null || number < least || number > most) {
            throw invalid(name, "Give a number from " + least + " to " + most + ".");
        }
        return number;
    }

    TarnException invalid(String name, String fix) {
        return new TarnException(
                ErrorCode.INVALID_ARGUMENT, "The argument '" + name + "' cannot be '" + text(name) + "'", fix);
    }
}
