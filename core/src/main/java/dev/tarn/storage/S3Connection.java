package dev.tarn.storage;

import com.google.common.primitives.Ints;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Where an S3 server is, and the keys for it. Without keys, requests are anonymous: none are ever looked for. */
public record S3Connection(
        URI endpoint,
        String region,
        boolean pathStyle,
        String accessKey,
        String secretKey,
        String sessionToken,
        Duration timeout) {
    private static final String ENDPOINT = "s3.endpoint";
    private static final String REGION = "s3.region";
    private static final String PATH_STYLE = "use_path_style";
    private static final String ACCESS_KEY = "s3.access_key";
    private static final String SECRET_KEY = "s3.secret_key";
    private static final String TOKEN = "s3.session_token";
    private static final String CREDENTIALS = "s3.credentials_provider_type";
    private static final String TIMEOUT = "s3.connection.request.timeout";
    private static final String ANONYMOUS = "ANONYMOUS";

    /** The names that {@link #of} reads. */
    public static final List<String> PROPERTIES =
            List.of(ENDPOINT, REGION, PATH_STYLE, ACCESS_KEY, SECRET_KEY, TOKEN, CREDENTIALS, TIMEOUT);

    private static final Map<String, String> OLDER_NAMES = Map.of(
            "aws_endpoint", ENDPOINT,
            "aws_region", REGION,
            "aws_access_key", ACCESS_KEY,
            "aws_secret_key", SECRET_KEY,
            "aws_token", TOKEN);

    /** The same properties with their names in lower case, and with today's names for Doris's older ones. */
    public static Map<String, String> normalized(Map<String, String> declared) {
        Map<String, String> properties = new LinkedHashMap<>();
        declared.forEach((typed, value) -> {
            String name = OLDER_NAMES.getOrDefault(Names.fold(typed), Names.fold(typed));
            if (properties.put(name, value) != null) {
                throw invalid(name, "is given twice", "Remove one.");
            }
        });
        return properties;
    }

    /** No message quotes a value, since a secret may stand in the wrong place. */
    public static S3Connection of(Map<String, String> properties) {
        String region = properties.getOrDefault(REGION, "us-east-1");
        if (!region.matches("[A-Za-z0-9-]{1,64}")) {
            throw invalid(REGION, "is no region", "Give one such as 'eu-north-1'.");
        }
        String pathStyle = Names.fold(properties.getOrDefault(PATH_STYLE, "false"));
        if (!List.of("true", "false").contains(pathStyle)) {
            throw invalid(PATH_STYLE, "is neither true nor false", "Give one of them.");
        }
        boolean anonymous = properties.containsKey(CREDENTIALS);
        if (anonymous && !Names.same(properties.getOrDefault(CREDENTIALS, ""), ANONYMOUS)) {
            throw invalid(CREDENTIALS, "can only be 'ANONYMOUS'", "State the keys: Tarn looks for none elsewhere.");
        }
        return new S3Connection(
                endpoint(properties.getOrDefault(ENDPOINT, "s3." + region + ".amazonaws.com")),
                region,
                pathStyle.equals("true"),
                key(properties, ACCESS_KEY, anonymous),
                key(properties, SECRET_KEY, anonymous),
                properties.getOrDefault(TOKEN, ""),
                timeout(properties.getOrDefault(TIMEOUT, "20000")));
    }

    private static Duration timeout(String typed) {
        Integer millis = Ints.tryParse(typed.strip());
        if (millis == null || millis < 1) {
            throw invalid(
                    TIMEOUT, "is no positive number", "Give the milliseconds for which the server may be silent.");
        }
        return Duration.ofMillis(millis);
    }

    private static String key(Map<String, String> properties, String name, boolean anonymous) {
        String key = properties.getOrDefault(name, "");
        if (key.isBlank() != anonymous) {
            throw invalid(
                    name,
                    anonymous ? "has no use in anonymous requests" : "is missing",
                    "Give both keys, or else \"" + CREDENTIALS + "\" = \"ANONYMOUS\" for a public bucket.");
        }
        if (key.chars().anyMatch(Character::isISOControl)) {
            throw invalid(name, "holds a line break or another control character", "Paste it again.");
        }
        return key;
    }

    private static URI endpoint(String typed) {
        TarnException refusal =
                invalid(ENDPOINT, "is no server's address", "Give one such as 'https://s3.example.com:9000'.");
        try {
            URI uri = new URI((typed.contains("://") ? typed : "https://" + typed).replaceFirst("/$", ""));
            if (uri.getHost() == null || !uri.toString().matches("https?://[^/@?#]+")) {
                throw refusal;
            }
            return uri;
        } catch (URISyntaxException quotesTheValue) {
            throw refusal;
        }
    }

    Map<String, String> properties() {
        Map<String, String> properties = new HashMap<>(Map.of(
                ENDPOINT, endpoint.toString(),
                REGION, region,
                PATH_STYLE, Boolean.toString(pathStyle),
                ACCESS_KEY, accessKey,
                SECRET_KEY, secretKey,
                TOKEN, sessionToken,
                TIMEOUT, Long.toString(timeout.toMillis())));
        if (accessKey.isBlank()) {
            properties.put(CREDENTIALS, ANONYMOUS);
        }
        return properties;
    }

    /** Servers echo parts of a request in their errors. */
    String withoutSecrets(String text) {
        String safe = text;
        for (String secret : List.of(sessionToken, secretKey)) {
            safe = secret.isEmpty() ? safe : safe.replace(secret, "***");
        }
        return safe;
    }

    private static TarnException invalid(String name, String fault, String fix) {
        return new TarnException(ErrorCode.INVALID_PROPERTY, "The property '" + name + "' " + fault, fix);
    }

    @Override
    public String toString() {
        return endpoint.toString();
    }
}
