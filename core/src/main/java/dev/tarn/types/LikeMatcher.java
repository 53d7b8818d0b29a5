package dev.tarn.types;

import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A LIKE pattern for names, which matches in any letter case. */
public final class LikeMatcher implements Predicate<String> {
    private static final Pattern TOKEN = Pattern.compile("\\\\?.", Pattern.DOTALL);

    private final Pattern pattern;

    public LikeMatcher(String like) {
        this(like, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }

    private LikeMatcher(String like, int flags) {
        // Each run between two % is matched once, at its first place, so that no pattern can take long.
        StringBuilder regex = new StringBuilder("(?>");
        TOKEN.matcher(like).results().forEach(token -> regex.append(translate(token.group())));
        pattern = Pattern.compile(regex + "\\z)", flags | Pattern.DOTALL);
    }

    /** For values, whose letter case counts. */
    public static LikeMatcher inOneCase(String like) {
        return new LikeMatcher(like, 0);
    }

    @Override
    public boolean test(String text) {
        return pattern.matcher(text).matches();
    }

    private static String translate(String token) {
        return switch (token) {
            case "%" -> ")(?>.*?";
            case "_" -> ".";
            default -> Pattern.quote(token.length() > 1 && token.startsWith("\\") ? token.substring(1) : token);
        };
    }
}
