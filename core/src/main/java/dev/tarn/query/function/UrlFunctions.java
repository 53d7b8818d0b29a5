package dev.tarn.query.function;

import com.google.common.base.Splitter;
import dev.tarn.types.Names;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes URLs apart without checking them, since those in logs are often not valid. */
final class UrlFunctions {
    private static final String SCHEME_END = "://";

    private UrlFunctions() {}

    static void define(Entries table) {
        table.add(
                        "parse_url(url text, part text) text?",
                        "The PROTOCOL, AUTHORITY, USERINFO, HOST, PORT, FILE, PATH, QUERY or REF, or NULL. With a key, that parameter of the QUERY.")
                .bind(call -> call.java(row -> part(row.text(0).strip(), row.text(1), call)));
        table.add("parse_url(url text, part text, key text) text?")
                .bind(call -> call.java(row -> {
                    String query = part(row.text(0).strip(), row.text(1), call);
                    return query != null && Names.same(row.text(1), "query") ? parameter(query, row.text(2)) : null;
                }));
        table.add("extract_url_parameter(url text, key text) text", "The value of a query's parameter, or empty text.")
                .java(row -> {
                    String query = after(before(row.text(0).strip(), "#"), "?");
                    return query == null ? "" : Objects.requireNonNullElse(parameter(query, row.text(1)), "");
                });
        DomainFunctions.define(table);
    }

    private static @Nullable String part(String url, String name, CallSite call) {
        String rest = Objects.requireNonNullElse(after(url, SCHEME_END), "");
        String authority = before(before(before(rest, "/"), "?"), "#");
        String server = authority.substring(authority.indexOf('@') + 1);
        String file = before(rest.substring(authority.length()), "#");
        String found = switch (Names.fold(name)) {
            case "protocol" -> before(url, SCHEME_END);
            case "authority" -> authority;
            case "userinfo" -> authority.contains("@") ? before(authority, "@") : null;
            case "host" -> before(server, ":");
            case "port" -> after(server, ":");
            case "file" -> file.startsWith("/") ? file : "";
            case "path" -> before(file, "?");
            case "query" -> after(file, "?");
            case "ref" -> after(rest, "#");
            default ->
                throw call.invalid(
                        1,
                        "is '" + name + "'",
                        "Give PROTOCOL, AUTHORITY, USERINFO, HOST, PORT, FILE, PATH, QUERY or REF.");
        };
        return url.contains(SCHEME_END) ? found : null;
    }

    private static @Nullable String parameter(String query, String key) {
        for (String pair : Splitter.on('&').split(query)) {
            if (pair.startsWith(key + "=")) {
                return pair.substring(key.length() + 1);
            }
        }
        return null;
    }

    private static String before(String text, String mark) {
        int at = text.indexOf(mark);
        return at < 0 ? text : text.substring(0, at);
    }

    private static @Nullable String after(String text, String mark) {
        int at = text.indexOf(mark);
        return at < 0 ? null : text.substring(at + mark.length());
    }
}
