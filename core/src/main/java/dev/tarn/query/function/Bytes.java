package dev.tarn.query.function;

import com.google.common.base.Utf8;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Cast;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.types.DataType;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;

/**
 * Doris keeps any bytes in text, where Tarn's is always UTF-8. So a function that decodes gives a cast of bytes to text,
 * and a function of bytes looks behind that cast: {@code aes_decrypt(from_base64(s), key)} never makes the text.
 */
final class Bytes {
    private Bytes() {}

    static Scalar asText(Scalar bytes) {
        Cast cast = new Cast(bytes, DataType.STRING, bytes.nullable());
        if (bytes instanceof Constant constant) {
            byte[] value = (byte[]) constant.value();
            if (value == null || Utf8.isWellFormed(value)) {
                String text = value == null ? null : new String(value, StandardCharsets.UTF_8);
                return new Constant(text, DataType.STRING, constant.source() == null ? null : cast);
            }
        }
        return cast;
    }

    static Scalar behind(Scalar value) {
        return value instanceof Cast cast && cast.operand().type().equals(DataType.VARBINARY) ? cast.operand() : value;
    }

    /** SQL for the call's first argument as a BLOB. */
    static String blob(CallSite call, String sql) {
        return call.type(0).isText() ? "encode(" + sql + ")" : sql;
    }

    static byte[] joined(Row row) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        IntStream.range(0, row.size()).forEach(i -> all.writeBytes(row.bytes(i)));
        return all.toByteArray();
    }
}
