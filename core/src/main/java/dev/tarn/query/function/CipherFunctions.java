package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.types.DataType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** AES and SM4, with Doris's rules for keys and vectors, so that each reads what the other wrote. */
final class CipherFunctions {
    private static final Pattern MODE =
            Pattern.compile("AES_(128|192|256)_(ECB|CBC|CFB(1|8|128)?|CTR|OFB|GCM)|SM4_128_(ECB|CBC|CFB128|CTR|OFB)");
    private static final String MODES =
            "AES has 128, 192 or 256 bits and ECB, CBC, CFB, CFB1, CFB8, CFB128, CTR, OFB or GCM,"
                    + " as in AES_256_CBC. SM4 has 128 bits and ECB, CBC, CFB128, CTR or OFB.";
    /** What stands where a vector is too short. */
    private static final String FILLING = "DORISDORISDORIS_";

    private static final int DATA = 0;
    private static final int KEY = 1;
    private static final int VECTOR = 2;
    private static final int MODE_NAME = 3;
    private static final int ASSOCIATED = 4;

    private CipherFunctions() {}

    static void define(Entries table) {
        for (String cipher : List.of("aes", "sm4")) {
            String parameters = "(s bytes, key bytes, vector bytes=, mode text="
                    + (cipher.equals("aes") ? ", associated bytes=)" : ")");
            table.add(
                            cipher + "_encrypt" + parameters + " varbinary?",
                            "Encrypted in the mode, or else in that of `block_encryption_mode`.")
                    .bind(call -> bind(call, true));
            table.add(
                            cipher + "_decrypt" + parameters + " text?",
                            "The inverse; NULL where the padding or the GCM tag is wrong.")
                    .bind(call -> Bytes.asText(bind(call, false)));
        }
    }

    private static Scalar bind(CallSite given, boolean forward) {
        List<Scalar> arguments = new ArrayList<>(given.arguments());
        if (given.known(MODE_NAME) instanceof String stated) {
            String mode = modeName(stated.isEmpty() ? given.context().settings().blockEncryptionMode() : stated, given);
            arguments.set(MODE_NAME, new Constant(mode, DataType.STRING));
        }
        return given.with(arguments).returning(DataType.VARBINARY).java(row -> {
            String mode = modeName(row.text(MODE_NAME), given);
            if (row.size() > ASSOCIATED && row.bytes(ASSOCIATED).length > 0 && !mode.endsWith("GCM")) {
                throw given.invalid(ASSOCIATED, "needs a GCM mode", "Leave it out, or use a mode such as AES_256_GCM.");
            }
            return apply(row, mode, forward);
        });
    }

    private static String modeName(String typed, CallSite call) {
        String cipher = call.name().substring(0, 3).toUpperCase(Locale.ROOT);
        String name = typed.isBlank() ? cipher + "_128_ECB" : typed.toUpperCase(Locale.ROOT);
        if (!name.startsWith(cipher) || !MODE.matcher(name).matches()) {
            throw call.invalid(MODE_NAME, "(or block_encryption_mode in its place) is '" + typed + "'", MODES);
        }
        return name;
    }

    private static byte @Nullable [] apply(Row row, String mode, boolean forward) {
        byte[] data = row.bytes(DATA);
        byte[] key = folded(row.bytes(KEY), Integer.parseInt(mode.substring(4, 7)) / Byte.SIZE);
        byte[] stated = row.bytes(VECTOR);
        byte[] vector = FILLING.getBytes(StandardCharsets.UTF_8);
        System.arraycopy(stated, 0, vector, 0, Math.min(stated.length, vector.length));
        byte[] associated = row.size() > ASSOCIATED ? row.bytes(ASSOCIATED) : new byte[0];
        return new BlockModes(mode.substring(0, 3), key, forward).apply(mode.substring(8), data, vector, associated);
    }

    /** As in MySQL, a key is filled with zeros, or its excess is laid over its start. */
    private static byte[] folded(byte[] given, int length) {
        byte[] key = new byte[length];
        for (int i = 0; i < given.length; i++) {
            key[i % length] ^= given[i];
        }
        return key;
    }
}
