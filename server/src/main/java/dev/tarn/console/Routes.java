package dev.tarn.console;

import dev.tarn.http.Exchange;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;

/**
 * Finds each request's call. A login is a token in a header, never a cookie: so no other site can make a browser send
 * it, and no other port of the same host receives it.
 */
record Routes(Desks desks) {
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    /** A form cannot send it, and another site's script would need a leave that the server never gives. */
    private static final String TOKEN = "X-Tarn-Console";

    void answer(Exchange exchange, List<String> path) throws IOException {
        exchange.response()
                .getHeaders()
                .put("Content-Security-Policy", POLICY)
                .put("Cross-Origin-Opener-Policy", "same-origin")
                .put("Cross-Origin-Resource-Policy", "same-origin")
                .put("Referrer-Policy", "same-origin")
                .put(HttpHeader.CACHE_CONTROL, "no-store");
        String method = exchange.request().getMethod();
        String first = path.size() == 2 ? path.get(0) : "";
        try {
            if (first.equals("api")) {
                call(method + " " + path.get(1), exchange);
            } else if (first.equals("download") && method.equals("GET")) {
                ResultCalls.send(path.get(1), desks.shelf(), exchange);
            } else if (!List.of("GET", "HEAD").contains(method) || !Assets.send(String.join("/", path), exchange)) {
                Replies.refuse(exchange, HttpStatus.NOT_FOUND_404, "There is no such page.");
            }
        } catch (TarnException failure) {
            if (exchange.response().isCommitted()) {
                throw new IOException(failure);
            }
            Replies.fail(exchange, failure);
        }
    }

    private void call(String name, Exchange exchange) throws IOException {
        Optional<String> token = exchange.header(TOKEN);
        if (token.isEmpty()) {
            Replies.refuse(exchange, HttpStatus.FORBIDDEN_403, "Only the console's own pages may make this call.");
        } else if (name.equals("POST login")) {
            logIn(exchange);
        } else {
            try (Call call = desks.admit(token.get(), exchange)) {
                call(name, call);
            }
        }
    }

    private void call(String name, Call call) throws IOException {
        switch (name) {
            case "GET session" -> call.reply(Replies.session(call));
            case "POST branch" -> call.reply(Map.of("token", desks.branch(call)));
            case "POST logout" -> {
                desks.end(call.desk());
                call.reply(Map.of());
            }
            case "POST run" -> ScriptCall.run(call);
            case "POST cancel" -> {
                call.desk().cancel(call.form().text("job"));
                call.reply(Map.of());
            }
            case "POST kill" -> {
                call.workbench().cancel(call.form().number("query", 0, Long.MAX_VALUE));
                call.reply(Map.of());
            }
            case "GET rows" -> ResultCalls.page(call);
            case "POST download" -> ResultCalls.prepare(call);
            case "GET list" -> ListingCall.answer(call);
            case "PUT upload" -> UploadCalls.receive(call);
            case "POST preview" -> UploadCalls.preview(call);
            case "POST load" -> UploadCalls.load(call);
            default -> Replies.refuse(call.exchange(), HttpStatus.NOT_FOUND_404, "There is no such call.");
        }
    }

    private void logIn(Exchange exchange) throws IOException {
        Form form = Form.of(exchange);
        // A site that has pointed its name at this machine calls from loopback too, but under that name.
        if (form.text("password").isEmpty() && !exchange.namesLoopback()) {
            throw new TarnException(
                    ErrorCode.LOGIN_DENIED,
                    "Access denied: a user without a password can log in only at localhost",
                    "Give the password.");
        }
        String token = desks.logIn(form.text("user"), form.text("password"), exchange.address());
        Replies.json(exchange, HttpStatus.OK_200, Map.of("token", token));
    }
}
