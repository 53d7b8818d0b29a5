package dev.tarn.lake.hive;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.tarn.lake.Wildcards;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One of the paths of a broker table.
 *
 * @param folder what comes before the name with the first wildcard; without any, it may be a file
 * @param pattern the rest, or empty
 */
record BrokerPath(String folder, String pattern) {
    static List<BrokerPath> all(ForeignTable table) {
        return split(table.stored().parameters().getOrDefault(ForeignTable.BROKER_PATH, "")).stream()
                .map(BrokerPath::of)
                .toList();
    }

    /** As in Doris, commas part the paths, and %2c and %25 stand for a comma and a percent sign. */
    static List<String> split(String paths) {
        return Splitter.on(',')
                .trimResults()
                .splitToStream(paths)
                .map(path -> path.replaceAll("%2[cC]", ",").replace("%25", "%"))
                .toList();
    }

    static String join(List<String> paths) {
        return paths.stream()
                .map(path -> path.replace("%", "%25").replace(",", "%2c"))
                .collect(Collectors.joining(","));
    }

    static BrokerPath of(String path) {
        int wildcard = CharMatcher.anyOf("*?[{").indexIn(path);
        int rest = wildcard < 0 ? path.length() : path.lastIndexOf('/', wildcard) + 1;
        return new BrokerPath(path.substring(0, rest), path.substring(rest));
    }

    /** Whether a new file in the folder would be part of the table. */
    boolean isWholeFolder() {
        return folder.endsWith("/") && pattern.matches("\\**");
    }

    TableFiles.Part part(Folder found, Encoding encoding) {
        if (!folder.endsWith("/") && !found.exists()) {
            throw new TarnException(
                    ErrorCode.UNKNOWN_FILE,
                    "There is no file '" + folder + "'",
                    "End the path of a folder with a slash.");
        }
        PathMatcher matcher = Wildcards.matcher(pattern.isEmpty() ? "**" : pattern);
        return new TableFiles.Part(
                List.of(),
                found,
                encoding,
                found.dataFiles(true).stream()
                        .filter(file -> matcher.matches(Path.of(found.relative(file))))
                        .toList());
    }
}
