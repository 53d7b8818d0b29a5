package dev.tarn.lake;

import dev.tarn.catalog.LakeCatalog;
import dev.tarn.formats.DorisProperties;
import dev.tarn.storage.LakePlace;
import dev.tarn.storage.LocalPlace;
import dev.tarn.storage.S3Connection;
import dev.tarn.storage.S3Place;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A path as Doris's statements give one: a folder, and the start of names or a pattern below it.
 *
 * @param catalog the one that the path names, or else one made for its folder
 */
public record FileAddress(FileCatalog catalog, String folder, String rest) {
    private static final Pattern HTTP = Pattern.compile("(?s)(https?://)([^/]+)/(.*)");

    /** The catalog in {@code @catalog/path}. Any other path is raw, and for administrators only. */
    public static Optional<String> catalogOf(String path) {
        return path.startsWith("@") ? Optional.of(path.substring(1).split("/", 2)[0]) : Optional.empty();
    }

    /** The {@code file_path} or {@code uri} of s3() or local(), in the form that INTO OUTFILE takes. */
    public static String pathOf(String function, DorisProperties properties) {
        boolean s3 = function.equals("s3");
        if (!s3 && !function.equals("local")) {
            throw TarnException.unsupported("The table function " + function + "()", null, "Use s3() or local().");
        }
        String path = properties
                .text("uri")
                .orElseGet(() -> properties.required("file_path", s3 ? "s3://bucket/folder/name" : "folder/name"));
        if (s3) {
            if (!S3Place.isUrl(path) && !HTTP.matcher(path).matches()) {
                throw DorisProperties.invalid("uri", "s3://bucket/key");
            }
            return path;
        }
        // Every backend is this machine.
        List.of("backend_id", "shared_storage").forEach(properties::text);
        String plain = path.replaceFirst("^file://", "");
        return plain.startsWith("/") ? "file://" + plain : "@" + LakeCatalog.BUILT_IN + "/" + plain;
    }

    /** @param patterns whether wildcards may start above the last slash */
    static FileAddress parse(
            String path, boolean patterns, DorisProperties properties, Function<String, FileCatalog> catalogs) {
        int slash = (patterns ? path.split("[*?\\[{]", 2)[0] : path).lastIndexOf('/');
        String folder = path.substring(0, slash + 1);
        String rest = path.substring(slash + 1);
        Optional<String> catalog = catalogOf(folder);
        if (catalog.isPresent()) {
            return new FileAddress(catalogs.apply(catalog.get()), folder.substring(folder.indexOf('/') + 1), rest);
        }
        LakePlace place = place(folder, properties);
        return new FileAddress(new FileCatalog(place.location(), place, false, null), "", rest);
    }

    private static LakePlace place(String folder, DorisProperties properties) {
        if (folder.startsWith("file:///")) {
            return new LocalPlace(Path.of("/")).resolve(folder.substring("file:///".length()));
        }
        Matcher http = HTTP.matcher(folder);
        if (!http.matches() && !(S3Place.isUrl(folder) && !folder.endsWith("://"))) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The path is none that Tarn can reach",
                    "Start it with s3://bucket/, file:/// or @catalog/.");
        }
        properties.choice("provider", "s3");
        Map<String, String> stated = properties.only(S3Connection.PROPERTIES);
        if (!http.matches()) {
            return S3Place.of(folder, S3Connection.of(stated));
        }
        // The bucket is the start of the path, or else of the host's name.
        boolean pathStyle = properties.flag("use_path_style");
        int dot = pathStyle ? -1 : http.group(2).indexOf('.');
        stated.putIfAbsent("s3.endpoint", http.group(1) + http.group(2).substring(dot + 1));
        String bucket = http.group(2).substring(0, Math.max(0, dot));
        return S3Place.of("s3://" + bucket + "/" + http.group(3), S3Connection.of(stated));
    }

    LakePlace place() {
        return catalog.locate(List.of(folder));
    }
}
