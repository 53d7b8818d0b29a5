package dev.tarn.query.function;

/** The session variables that change what a call means. */
public record CallSettings(String blockEncryptionMode, boolean extendedRegex) {
    public static final CallSettings DEFAULT = new CallSettings("", false);
}
