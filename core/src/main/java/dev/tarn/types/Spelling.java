package dev.tarn.types;

import java.util.Collection;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the name that the user probably meant. */
public final class Spelling {
    private static final int MOST_EDITS = 3;

    private Spelling() {}

    public static Optional<String> closest(String typed, Collection<String> known) {
        String wanted = Names.fold(typed);
        int allowed = Math.min(MOST_EDITS, 1 + wanted.length() / 4);
        DamerauLevenshteinDistance distance = new DamerauLevenshteinDistance(allowed);
        String best = null;
        for (String name : known) {
            int edits = distance.apply(wanted, Names.fold(name));
            if (edits >= 0 && edits <= allowed && edits < wanted.length()) {
                best = name;
                allowed = edits - 1;
            }
        }
        return Optional.ofNullable(best);
    }

    /** "Did you mean 'x'?", or the other advice when nothing is near. */
    public static String suggest(String typed, Collection<String> known, String otherwise) {
        return closest(typed, known).map(name -> "Did you mean '" + name + "'?").orElse(otherwise);
    }
}
