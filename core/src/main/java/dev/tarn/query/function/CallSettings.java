package dev.tarn.query.function;

/**
 * The session variables that change what an expression means.
 *
 * @param strictCasts whether a cast fails where it would give NULL
 * @param wideDecimals whether a DECIMAL result may have more than 38 digits though its operands do not
 * @param looseGrouping whether a column that is not grouped by stands for any one of its values
 * @param keepsFolded whether a constant that was computed while binding keeps its expression
 */
public record CallSettings(
        String blockEncryptionMode,
        boolean extendedRegex,
        boolean strictCasts,
        boolean wideDecimals,
        boolean looseGrouping,
        boolean keepsFolded) {
    public static final CallSettings DEFAULT = new CallSettings("", false, false, false, false, false);
}
