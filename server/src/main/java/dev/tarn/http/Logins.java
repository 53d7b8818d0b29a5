package dev.tarn.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.tarn.session.Credential;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.eclipse.jetty.http.HttpHeader;

/** Logs a request's user in. Each way fails with LOGIN_DENIED. */
record Logins(Warehouse warehouse) {
    private static final String BASIC = "basic ";

    static boolean offersBasic(Exchange exchange) {
        return authorization(exchange, BASIC).isPresent();
    }

    Session basic(Exchange exchange) {
        List<String> pair = authorization(exchange, BASIC)
                .map(value -> Splitter.on(':').limit(2).splitToList(decoded(value)))
                .filter(parts -> parts.size() == 2)
                .orElseThrow(() -> new TarnException(
                        ErrorCode.LOGIN_DENIED,
                        "Access denied: the request has no valid Basic authorization",
                        "With curl, add -u USER:PASSWORD."));
        return password(exchange, pair.get(0), pair.get(1));
    }

    Session basicOrBearer(Exchange exchange) {
        return authorization(exchange, "bearer ")
                .map(token -> token(exchange, token))
                .orElseGet(() -> basic(exchange));
    }

    Session password(Exchange exchange, String user, String password) {
        return warehouse.login(user, exchange.address(), Credential.password(password));
    }

    Session token(Exchange exchange, String token) {
        return warehouse.tokens().login(token, exchange.address());
    }

    /** For the reply to a refused login. */
    static void challenge(Exchange exchange) {
        exchange.response().getHeaders().put(HttpHeader.WWW_AUTHENTICATE, "Basic realm=\"Tarn\", charset=\"UTF-8\"");
    }

    private static Optional<String> authorization(Exchange exchange, String scheme) {
        return exchange.header(HttpHeader.AUTHORIZATION.asString())
                .filter(value -> Names.fold(value).startsWith(scheme))
                .map(value -> value.substring(scheme.length()).strip());
    }

    private static String decoded(String base64) {
        try {
            return new String(Base64.getDecoder().decode(base64), UTF_8);
        } catch (IllegalArgumentException malformed) {
            return "";
        }
    }
}
