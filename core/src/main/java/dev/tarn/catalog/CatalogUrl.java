package dev.tarn.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The address of a catalog in PostgreSQL. Its options may hold passwords, so they are never printed. */
public final class CatalogUrl {
    private static final Pattern FORM =
            Pattern.compile("(jdbc:postgresql://[-\\w.,:\\[\\]]+/[^/?;&=@:\\s]+)(?:\\?(.*))?");

    private final String address;
    private final Map<String, String> options;

    private CatalogUrl(String address, Map<String, String> options) {
        this.address = address;
        this.options = options;
    }

    /** The driver gets the options apart from the address, because it logs any URL that it cannot read. */
    public static CatalogUrl parse(String jdbcUrl) {
        Matcher url = FORM.matcher(jdbcUrl.strip());
        if (!url.matches()) {
            throw invalid("The catalog's URL is not a JDBC URL for PostgreSQL");
        }
        Map<String, String> options = new HashMap<>();
        for (String option : Splitter.on('&').omitEmptyStrings().split(Strings.nullToEmpty(url.group(2)))) {
            List<String> parts = Splitter.on('=').limit(2).splitToList(option);
            try {
                options.put(parts.get(0), parts.size() == 1 ? "" : URLDecoder.decode(parts.get(1), UTF_8));
            } catch (IllegalArgumentException mayQuoteThePassword) {
                throw invalid("An option in the catalog's URL has a % without two hexadecimal digits");
            }
        }
        return new CatalogUrl(url.group(1), Map.copyOf(options));
    }

    Map<String, String> options() {
        return options;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CatalogUrl url && address.equals(url.address) && options.equals(url.options);
    }

    @Override
    public int hashCode() {
        return address.hashCode();
    }

    /** The URL without its options. */
    @Override
    public String toString() {
        return address;
    }

    private static TarnException invalid(String reason) {
        return new TarnException(
                ErrorCode.INVALID_ARGUMENT,
                reason,
                "Write it as jdbc:postgresql://HOST:PORT/DATABASE?user=NAME&password=SECRET, with %25 for %, %26 for &"
                        + " and %2B for + in a value.");
    }
}
