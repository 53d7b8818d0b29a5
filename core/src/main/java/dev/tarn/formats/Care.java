package dev.tarn.formats;

/** How closely text and JSON files are read before the engine gets their rows. */
public enum Care {
    /** Only the start of a text file is checked, so the engine may fail further on. */
    QUICK,
    /** Every line is, and the first malformed row is an error that names its line. */
    EXACT,
    /** Every line is, and each row has two last columns: its line, and what is malformed about it or NULL. */
    MARKED;

    static final int LINE = 0;
    static final int FLAW = 1;

    /** How many columns a copy of a file has before its values. */
    int marks() {
        return this == MARKED ? 2 : 0;
    }
}
