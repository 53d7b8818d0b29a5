package dev.tarn.lake;

import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The files and the options that a COPY INTO names. */
final class CopyFiles {
    private static final int MOST_LISTED = 1000;

    private CopyFiles() {}

    /** The catalog's name, then the path within it. */
    static List<String> location(Statement.CopyInto statement) {
        if (!statement.location().matches("(?s)@[^/].*")) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "'" + statement.location() + "' is not a place in a catalog",
                    "Write '@catalog/path'. CREATE CATALOG makes a catalog of a directory.");
        }
        return List.of(statement.location().substring(1).split("/+"));
    }

    static List<Listing.File> list(Listing listing, List<String> path, Statement.CopyInto statement) {
        if (statement.files().size() > MOST_LISTED) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "FILES names over " + MOST_LISTED + " files",
                    "Use REGEX, or the folder.");
        }
        if (statement.files().isEmpty()) {
            List<Listing.File> all = listing.of(path);
            return statement.regex() == null ? all : matching(all, listing.name(path), statement.regex());
        }
        Map<Object, Listing.File> once = new LinkedHashMap<>();
        for (String name : statement.files()) {
            List<String> whole = new ArrayList<>(path);
            whole.add(name);
            listing.of(whole).forEach(file -> once.putIfAbsent(file.entry().location(), file));
        }
        return List.copyOf(once.values());
    }

    private static List<Listing.File> matching(List<Listing.File> files, String folder, String regex) {
        try {
            Pattern pattern = Pattern.compile(regex);
            List<Listing.File> matching = files.stream()
                    .filter(file -> file.name().length() > folder.length()
                            && pattern.matcher(file.name().substring(folder.length() + 1))
                                    .matches())
                    .toList();
            if (matching.isEmpty()) {
                throw new TarnException(
                        ErrorCode.UNKNOWN_FILE,
                        "No file in '" + folder + "' matches the REGEX",
                        "It must match a file's whole path below that folder.");
            }
            return matching;
        } catch (PatternSyntaxException malformed) {
            throw new TarnException(
                            ErrorCode.INVALID_ARGUMENT,
                            "The REGEX is malformed: " + malformed.getDescription(),
                            "Write a Java regular expression, such as '.*[.]csv'.")
                    .because(malformed);
        }
    }

    static Map<String, List<String>> options(Statement.CopyInto statement) {
        Map<String, List<String>> options = new LinkedHashMap<>();
        for (Statement.CopyOption option : statement.options()) {
            if (options.put(option.name(), option.values()) != null) {
                throw StorageOptions.repeated(option.name(), option.position());
            }
        }
        return options;
    }
}
