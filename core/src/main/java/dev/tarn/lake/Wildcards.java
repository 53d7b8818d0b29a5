package dev.tarn.lake;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** The patterns of s3() and local(): {@code *}, {@code **}, {@code ?}, {@code [a-z]}, {@code {a,b}} and {@code {1..3}}. */
public final class Wildcards {
    private static final Pattern RANGE = Pattern.compile("(?<=[{,])(\\d{1,9})\\.\\.(\\d{1,9})(?=[,}])");
    private static final int LONGEST_RANGE = 10_000;

    private Wildcards() {}

    /** What the address names: a file, a folder, or the files that match. */
    static List<Listing.File> find(Listing listing, FileAddress address) {
        String pattern = address.rest();
        if (!pattern.matches("(?s).*[*?\\[{].*")) {
            return listing.of(List.of(address.folder(), pattern));
        }
        PathMatcher whole = matcher(pattern);
        // A pattern for one folder need not open those below it.
        boolean deep = pattern.contains("/") || pattern.contains("**");
        List<Listing.File> files =
                listing.below(List.of(address.folder()), name -> !deep && !whole.matches(Path.of(name))).stream()
                        .filter(file -> whole.matches(Path.of(file.relative())))
                        .toList();
        if (files.isEmpty()) {
            throw new TarnException(
                    ErrorCode.UNKNOWN_FILE,
                    "No file in '" + listing.name(List.of(address.folder())) + "' matches '" + pattern + "'",
                    "A star does not cross folders; two do.");
        }
        return files;
    }

    public static PathMatcher matcher(String pattern) {
        String expanded = RANGE.matcher(pattern).replaceAll(range -> {
            long one = Long.parseLong(range.group(1));
            long other = Long.parseLong(range.group(2));
            if (Math.abs(one - other) >= LONGEST_RANGE) {
                throw new TarnException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "A range can have up to " + LONGEST_RANGE + " numbers",
                        "Use a star.");
            }
            String digits =
                    range.group(1).startsWith("0") ? "%0" + range.group(1).length() + "d" : "%d";
            return LongStream.rangeClosed(Math.min(one, other), Math.max(one, other))
                    .mapToObj(number -> String.format(Locale.ROOT, digits, number))
                    .collect(Collectors.joining(","));
        });
        try {
            return FileSystems.getDefault().getPathMatcher("glob:" + expanded);
        } catch (PatternSyntaxException malformed) {
            throw new TarnException(
                            ErrorCode.INVALID_ARGUMENT,
                            "The pattern '" + pattern + "' is malformed: " + malformed.getDescription(),
                            "Put a backslash before a bracket or brace that is part of a name.")
                    .because(malformed);
        }
    }
}
