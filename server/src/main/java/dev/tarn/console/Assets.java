package dev.tarn.console;

import com.google.common.collect.ImmutableMap;
import com.google.common.hash.Hashing;
import dev.tarn.http.Exchange;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;

/** The console's own files and its libraries', read from the class path at each request. */
final class Assets {
    private static final String ACE = "/META-INF/resources/webjars/ace/1.23.4/";
    private static final String ECHARTS = "/META-INF/resources/webjars/echarts/5.3.1/";

    /** No other part of a path reaches the class loader. */
    private static final ImmutableMap<String, String> FOLDERS = ImmutableMap.of(
            "((?:[a-z]+/)?[a-z-]+\\.(?:js|css|svg))", "/dev/tarn/console/",
            "lib/ace/(ace\\.js|ext-language_tools\\.js|ext-searchbox\\.js)", ACE + "src-min-noconflict/",
            "lib/ace/(ace\\.css|main-[0-9]+\\.(?:png|svg))", ACE + "css/",
            "lib/echarts/(echarts\\.common\\.min\\.js)", ECHARTS + "dist/");

    private static final ImmutableMap<String, String> TYPES = ImmutableMap.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml",
            "png", "image/png");

    private Assets() {}

    /** False if there is no such file. The empty path is the page itself. */
    static boolean send(String path, Exchange exchange) throws IOException {
        String resource = path.isEmpty()
                ? "/dev/tarn/console/index.html"
                : resourceOf(path).orElse(null);
        if (resource == null) {
            return false;
        }
        try (InputStream in = Assets.class.getResourceAsStream(resource)) {
            if (in != null) {
                send(in.readAllBytes(), resource.substring(resource.lastIndexOf('.') + 1), exchange);
            }
            return in != null;
        }
    }

    private static void send(byte[] content, String extension, Exchange exchange) throws IOException {
        String tag = "\"" + Hashing.farmHashFingerprint64().hashBytes(content) + "\"";
        exchange.response().getHeaders().put(HttpHeader.ETAG, tag).put(HttpHeader.CACHE_CONTROL, "no-cache");
        if (exchange.header(HttpHeader.IF_NONE_MATCH.asString()).equals(Optional.of(tag))) {
            exchange.status(HttpStatus.NOT_MODIFIED_304);
            return;
        }
        try (OutputStream out = exchange.open(HttpStatus.OK_200, Objects.requireNonNull(TYPES.get(extension)))) {
            out.write(content);
        }
    }

    private static Optional<String> resourceOf(String path) {
        return FOLDERS.entrySet().stream()
                .flatMap(folder -> Stream.of(Pattern.compile(folder.getKey()).matcher(path))
                        .filter(Matcher::matches)
                        .map(name -> folder.getValue() + name.group(1)))
                .findFirst();
    }
}
