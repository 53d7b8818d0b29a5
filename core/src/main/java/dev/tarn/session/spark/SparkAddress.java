package dev.tarn.session.spark;

import com.google.common.net.HostAndPort;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a Spark Connect server listens. Everyone can read it, so it holds no secret. */
public record SparkAddress(String host, int port, boolean tls) {
    /** The environment variable that holds the server's token, under the name that Spark's own clients know. */
    public static final String TOKEN_VARIABLE = "SPARK_CONNECT_AUTHENTICATE_TOKEN";

    private static final int USUAL_PORT = 15002;
    private static final Pattern FORM = Pattern.compile(
            "sc://([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::([1-9]\\d{0,4}))?(?:/(?:;use_ssl=(true|false))?)?");
    private static final Pattern SECRET = Pattern.compile("@|;(?!use_ssl=\\w*$)");

    /** @throws IllegalArgumentException with the fix as its message */
    public static SparkAddress parse(String url) {
        if (SECRET.matcher(url).find()) {
            // Any other refusal would quote the value.
            throw new TarnException(
                    ErrorCode.INVALID_VARIABLE,
                    "Every user can read spark_url, so it takes no user, token or option but use_ssl",
                    "Give Tarn a token in the environment variable " + TOKEN_VARIABLE + ".");
        }
        Matcher parts = FORM.matcher(url.strip());
        int port = !parts.matches() ? -1 : parts.group(2) == null ? USUAL_PORT : Integer.parseInt(parts.group(2));
        if (port < 0 || port > Character.MAX_VALUE) {
            throw new IllegalArgumentException("Give sc://host:port, and after it /;use_ssl=true for TLS.");
        }
        return new SparkAddress(HostAndPort.fromHost(parts.group(1)).getHost(), port, "true".equals(parts.group(3)));
    }

    @Override
    public String toString() {
        return "sc://" + HostAndPort.fromParts(host, port) + (tls ? "/;use_ssl=true" : "");
    }
}
