package dev.tarn.sweep;

import java.util.regex.Pattern;

/**
 * One step of a write, in terms that hold from one run to the next. Writes in a row to one file are one step, and
 * so are openings in a row of one data file.
 *
 * @param place a path with # for each number and random name
 * @param occurrence counts the steps of a run that are otherwise alike, from 1
 */
record Step(String call, String place, int occurrence) {
    private static final Pattern RANDOM = Pattern.compile("(?<![a-z])[-\\p{XDigit}]{7,}(?![g-z])|\\d+");

    static String generalised(String path) {
        return RANDOM.matcher(path).replaceAll("#").replaceAll("[-#]*#[-#]*", "#");
    }

    boolean isInCatalog() {
        return place.startsWith("data/catalog.db");
    }

    /** Once its bytes are written, a transaction can come back whether or not this step succeeds. */
    boolean isCommit() {
        return call.equals("sync") && place.equals("data/catalog.db-wal");
    }

    @Override
    public String toString() {
        return call + " " + place + " (" + occurrence + ")";
    }
}
