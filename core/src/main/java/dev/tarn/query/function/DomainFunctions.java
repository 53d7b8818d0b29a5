package dev.tarn.query.function;

import com.google.common.net.InternetDomainName;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The host of a URL and its parts. They are empty where the URL has no host with a dot in it. */
final class DomainFunctions {
    private static final String BARRED = " \\t<>%{}|\\\\^~\\[\\];=&";
    /** A scheme has at most 13 characters. */
    private static final Pattern HOST = Pattern.compile(
            "(?://|.[\\w.+-]{0,12}://)?+(?:[^:/?#@" + BARRED + "]*+@)*+([^:/?#" + BARRED + "]*+)(?:[:/?#]|\\z)");

    private DomainFunctions() {}

    static void define(Entries table) {
        table.add("protocol(url text) text", "The scheme, or empty text.")
                .sql("regexp_extract($url, '^([a-zA-Z][a-zA-Z0-9+.-]*):...', 1, 's')");
        table.add("domain(url text) text", "The host, or empty text.").java(row -> host(row.text(0)));
        table.add("domain_without_www(url text) text", "The host, without `www.` at its start.")
                .java(row -> withoutWww(row.text(0)));
        table.add("top_level_domain(url text) text", "The last part of the host, unless that is a number.")
                .java(row -> {
                    List<String> labels = labels(host(row.text(0)));
                    String last = labels.get(labels.size() - 1);
                    return labels.size() < 2 || last.isEmpty() || Character.isDigit(last.charAt(0)) ? "" : last;
                });
        table.add(
                        "first_significant_subdomain(url text) text",
                        "The part of the host before its last, or before a public suffix such as `co.uk`.")
                .java(row -> labels(registered(row.text(0))).get(0));
        table.add("cut_to_first_significant_subdomain(url text) text", "The host from that part on.")
                .java(row -> registered(row.text(0)));
    }

    private static String host(String url) {
        Matcher matcher = HOST.matcher(url);
        String host = matcher.lookingAt() ? matcher.group(1) : "";
        return host.contains(".") && !host.endsWith(".") ? host : "";
    }

    private static String withoutWww(String url) {
        String host = host(url);
        return host.startsWith("www.") ? host.substring("www.".length()) : host;
    }

    private static List<String> labels(String host) {
        return List.of(host.split("\\.", -1));
    }

    private static String registered(String url) {
        List<String> labels = labels(withoutWww(url));
        String lastTwo = last(2, labels);
        boolean suffix = InternetDomainName.isValid(lastTwo)
                && InternetDomainName.from(lastTwo).isPublicSuffix();
        return suffix ? last(3, labels) : lastTwo;
    }

    private static String last(int count, List<String> labels) {
        return String.join(".", labels.subList(Math.max(labels.size() - count, 0), labels.size()));
    }
}
