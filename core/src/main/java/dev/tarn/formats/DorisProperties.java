package dev.tarn.formats;

import dev.tarn.storage.S3Connection;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The properties of a Doris statement about files, read one by one; whatever was not asked for in the end is unknown.
 * S3's keys are among them, so no message quotes a value.
 */
public final class DorisProperties {
    private final Map<String, String> given;
    private final Set<String> known = new TreeSet<>();

    public DorisProperties(Map<String, String> declared) {
        given = S3Connection.normalized(declared);
    }

    public Optional<String> text(String name) {
        known.add(name);
        return Optional.ofNullable(given.get(name));
    }

    public String text(String name, String otherwise) {
        return text(name).orElse(otherwise);
    }

    public String required(String name, String example) {
        return text(name)
                .orElseThrow(() -> new TarnException(
                        ErrorCode.INVALID_PROPERTY,
                        "The property '" + name + "' is missing",
                        "Add \"" + name + "\" = \"" + example + "\"."));
    }

    /** In lower case. The first is the default. */
    public String choice(String name, String... allowed) {
        String value = Names.fold(text(name, allowed[0]));
        if (!List.of(allowed).contains(value)) {
            throw invalid(name, "one of " + List.of(allowed));
        }
        return value;
    }

    public boolean flag(String name) {
        return choice(name, "false", "true").equals("true");
    }

    public long count(String name, long otherwise) {
        String value = text(name, Long.toString(otherwise));
        if (!value.matches("\\d{1,9}")) {
            throw invalid(name, "a whole number, 0 or more");
        }
        return Long.parseLong(value);
    }

    /** The items of a list with commas. */
    public List<String> list(String name) {
        return text(name).stream()
                .flatMap(names -> Stream.of(names.split(",")))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    /** Those of these that are given. */
    public Map<String, String> only(List<String> names) {
        Map<String, String> some = new HashMap<>();
        names.forEach(name -> text(name).ifPresent(value -> some.put(name, value)));
        return some;
    }

    public static TarnException invalid(String name, String wanted) {
        return new TarnException(
                ErrorCode.INVALID_PROPERTY,
                "The property '" + name + "' cannot have that value",
                "Give " + wanted + ".");
    }

    public void refuseTheRest() {
        for (String name : given.keySet()) {
            if (!known.contains(name)) {
                throw TarnException.unsupported(
                        "The property '" + name + "'",
                        null,
                        Spelling.suggest(name, known, "Here the properties are " + String.join(", ", known) + "."));
            }
        }
    }
}
