package dev.tarn.formats;

import dev.tarn.types.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes the names of columns from the words in a header. */
public final class Headings {
    private static final int LONGEST = 240;

    private Headings() {}

    /** Names that a table may have: on one line, not too long, and unlike those of hidden columns. */
    public static List<String> forTable(List<String> headings) {
        return distinct(headings.stream()
                .map(heading ->
                        heading.replaceAll("[\\h\\v\\p{Cntrl}]+", " ").strip().replaceFirst("(?i)^__(?=DORIS_)", ""))
                .map(name -> name.length() <= LONGEST
                        ? name
                        : name.substring(0, name.offsetByCodePoints(LONGEST + 1, -1))
                                .strip())
                .toList());
    }

    /** A repeated heading gets _2, _3 and so on, and an empty one its column's letter, as in a spreadsheet. */
    static List<String> distinct(List<String> headings) {
        Set<String> taken = headings.stream().map(Names::fold).collect(Collectors.toCollection(HashSet::new));
        Map<String, Integer> counts = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (String heading : headings) {
            int count = counts.merge(Names.fold(heading), 1, Integer::sum);
            String name = heading.isEmpty() ? letters(names.size()) : count == 1 ? heading : heading + "_" + count;
            while (!name.equals(heading) && !taken.add(Names.fold(name))) {
                name += "_";
            }
            names.add(name);
        }
        return names;
    }

    private static String letters(int index) {
        return (index < 26 ? "" : letters(index / 26 - 1)) + (char) ('A' + index % 26);
    }
}
