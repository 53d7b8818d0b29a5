package dev.tarn.http;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The path of a route. A star, or a word in braces, stands for one name. */
final class PathPattern {
    private PathPattern() {}

    /** The names in a request's path, if it matches. */
    static Optional<List<String>> namesIn(String path, List<String> parts) {
        List<String> pattern = Splitter.on('/').splitToList(path);
        List<String> names = new ArrayList<>();
        boolean matches = pattern.size() == parts.size();
        for (int i = 0; matches && i < parts.size(); i++) {
            if (pattern.get(i).equals("*") || pattern.get(i).startsWith("{")) {
                names.add(parts.get(i));
            } else {
                matches = pattern.get(i).equals(parts.get(i));
            }
        }
        return matches ? Optional.of(names) : Optional.empty();
    }
}
