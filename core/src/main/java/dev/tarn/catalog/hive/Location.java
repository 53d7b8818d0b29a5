package dev.tarn.catalog.hive;

import com.google.common.base.CharMatcher;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Locations as Hadoop writes them: {@code file:/a/b c}, without escapes and without a closing slash. */
final class Location {
    private static final String FILE = "file:";
    private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*:/.*", Pattern.DOTALL);
    private static final Pattern ROOT = Pattern.compile("file:/|[^/]*(//[^/]*)?");

    private Location() {}

    /** One spelling for each place, so that texts can be compared. Null for none. */
    static @Nullable String canonical(@Nullable String stated) {
        if (stated == null || stated.isEmpty()) {
            return null;
        }
        if (!stated.startsWith("/") && !isAbsolute(stated)) {
            throw HiveException.other("The location '" + stated + "' is relative", "Give a whole path or a URL.");
        }
        return local(stated)
                .map(Location::of)
                .orElseGet(() -> CharMatcher.is('/').trimTrailingFrom(stated));
    }

    static boolean isAbsolute(String location) {
        return SCHEME.matcher(location).matches();
    }

    static boolean isRoot(String canonical) {
        return ROOT.matcher(canonical).matches();
    }

    static String of(Path path) {
        return FILE + path;
    }

    static Optional<Path> local(String location) {
        String path = location.startsWith(FILE) ? location.substring(FILE.length()) : location;
        path = path.startsWith("//localhost/") ? path.substring("//localhost".length()) : path;
        try {
            return path.startsWith("/") ? Optional.of(Path.of(path).normalize()) : Optional.empty();
        } catch (InvalidPathException invalid) {
            throw HiveException.other(
                            "'" + location.replace("\0", "\\0") + "' is not a valid path here: " + invalid.getReason(),
                            "Names outside ASCII need a UTF-8 locale.")
                    .because(invalid);
        }
    }

    static boolean isWithin(String location, String directory) {
        return location.equals(directory) || location.startsWith(directory + "/");
    }

    /** A table's directory. As in Hive, a character that is no letter or digit is written as its number. */
    static String ofTable(String parent, String name) {
        StringBuilder location = new StringBuilder(parent).append('/');
        name.chars()
                .forEach(character -> location.append(
                        Character.isLetterOrDigit(character) || character == '_'
                                ? Character.toString(character)
                                : "-" + character + "-"));
        return location.toString();
    }
}
