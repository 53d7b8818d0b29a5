package dev.tarn.query.function;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Operations on text that the engine has no form of. */
final class Texts {
    private static final Pattern INVISIBLE = Pattern.compile(
            "[\\xAD\\u034F\\u061C\\u115F\\u1160\\u17B4\\u17B5\\u180B-\\u180F\\u200B-\\u200F\\u202A-\\u202E\\u2060-\\u206F\\uFE00-\\uFE0F\\uFEFF\\x{E0000}-\\x{E0FFF}]");

    private Texts() {}

    static String left(String text, long characters) {
        int kept = (int) Math.max(0, Math.min(characters, text.codePointCount(0, text.length())));
        return text.substring(0, text.offsetByCodePoints(0, kept));
    }

    static String upToSeparator(String text, String separator, long count) {
        if (count == 0 || separator.isEmpty()) {
            return "";
        }
        int at = count > 0 ? -separator.length() : text.length();
        for (long left = Math.abs(count); left > 0; left--) {
            at = count > 0
                    ? text.indexOf(separator, at + separator.length())
                    : text.lastIndexOf(separator, at - separator.length());
            if (at < 0) {
                return text;
            }
        }
        return count > 0 ? text.substring(0, at) : text.substring(at + separator.length());
    }

    static @Nullable String piece(String text, String separator, long number) {
        if (number == 0 || !text.contains(separator)) {
            return null;
        }
        if (separator.isEmpty()) {
            return "";
        }
        if (number > 0) {
            return Iterables.get(Splitter.on(separator).split(text), (int) number - 1, null);
        }
        String piece = piece(reversed(text), reversed(separator), Math.min(-number, Integer.MAX_VALUE));
        return piece == null ? null : reversed(piece);
    }

    static String reversed(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    static String trimmed(String text, String affix, boolean atStart, boolean atEnd) {
        int start = 0;
        int end = text.length();
        while (atStart && !affix.isEmpty() && text.startsWith(affix, start)) {
            start += affix.length();
        }
        while (atEnd
                && !affix.isEmpty()
                && end - start >= affix.length()
                && text.startsWith(affix, end - affix.length())) {
            end -= affix.length();
        }
        return text.substring(start, end);
    }

    /** NFKC_CF also folds the case, and drops the characters that print as nothing. */
    static String normalized(String text, String form) {
        if (!form.equals("NFKC_CF")) {
            return Normalizer.normalize(text, Normalizer.Form.valueOf(form));
        }
        StringBuilder folded = new StringBuilder();
        INVISIBLE
                .matcher(normalized(text, "NFKC"))
                .replaceAll("")
                .codePoints()
                .mapToObj(Character::toString)
                .forEach(letter -> folded.append(
                        letter.equals("ı")
                                ? letter
                                : letter.toLowerCase(Locale.ROOT)
                                        .toUpperCase(Locale.ROOT)
                                        .toLowerCase(Locale.ROOT)));
        return normalized(folded.toString(), "NFKC");
    }

    static String capitalized(String text) {
        StringBuilder result = new StringBuilder(text.length());
        boolean inWord = false;
        for (int character : text.codePoints().toArray()) {
            result.appendCodePoint(inWord ? Character.toLowerCase(character) : Character.toUpperCase(character));
            inWord = Character.isLetterOrDigit(character);
        }
        return result.toString();
    }
}
