package dev.tarn.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import dev.tarn.session.Session;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.util.UrlEncoded;

/** OAuth2's token endpoint. A client's id is a user's name, and its secret the password. */
record TokenCall(Logins logins) {
    private static final Duration LIFETIME = Duration.ofHours(1);
    private static final int MOST_BYTES = 1 << 16;
    private static final String CREDENTIALS = "client_credentials";
    /** Iceberg's Java client renews a token by trading it for another. */
    private static final String EXCHANGE = "urn:ietf:params:oauth:grant-type:token-exchange";

    void answer(Exchange exchange) throws IOException {
        exchange.response().getHeaders().put(HttpHeader.CACHE_CONTROL, "no-store");
        Map<String, String> form = formOf(exchange).orElse(null);
        if (form == null) {
            refuse(exchange, HttpStatus.BAD_REQUEST_400, "invalid_request", "Send a URL-encoded form of up to 64 KB.");
        } else if (!List.of(CREDENTIALS, EXCHANGE).contains(form.getOrDefault("grant_type", ""))) {
            refuse(exchange, HttpStatus.BAD_REQUEST_400, "unsupported_grant_type", "Use " + CREDENTIALS + ".");
        } else {
            grant(exchange, form);
        }
    }

    private void grant(Exchange exchange, Map<String, String> form) throws IOException {
        String token;
        try (Session session = login(exchange, form)) {
            token = logins.warehouse().tokens().issue(session, Instant.now().plus(LIFETIME));
        } catch (TarnException denied) {
            if (denied.code() != ErrorCode.LOGIN_DENIED) {
                throw denied;
            }
            Logins.challenge(exchange);
            refuse(exchange, HttpStatus.UNAUTHORIZED_401, "invalid_client", String.valueOf(denied.getMessage()));
            return;
        }
        exchange.json(
                HttpStatus.OK_200,
                ImmutableMap.of(
                        "access_token",
                        token,
                        "token_type",
                        "bearer",
                        "expires_in",
                        LIFETIME.toSeconds(),
                        "issued_token_type",
                        "urn:ietf:params:oauth:token-type:access_token"));
    }

    private Session login(Exchange exchange, Map<String, String> form) {
        if (Logins.offersBasic(exchange)) {
            return logins.basic(exchange);
        }
        if (EXCHANGE.equals(form.get("grant_type"))) {
            return logins.token(exchange, form.getOrDefault("subject_token", ""));
        }
        return logins.password(exchange, form.getOrDefault("client_id", ""), form.getOrDefault("client_secret", ""));
    }

    private static Optional<Map<String, String>> formOf(Exchange exchange) throws IOException {
        byte[] body = exchange.body().readNBytes(MOST_BYTES + 1);
        Map<String, String> form = new HashMap<>();
        try {
            UrlEncoded.decodeTo(new String(body, UTF_8), form::put, UTF_8);
        } catch (IllegalArgumentException | IllegalStateException malformed) {
            return Optional.empty();
        }
        return body.length > MOST_BYTES ? Optional.empty() : Optional.of(form);
    }

    private static void refuse(Exchange exchange, int status, String error, String why) throws IOException {
        exchange.json(status, ImmutableMap.of("error", error, "error_description", why));
    }
}
