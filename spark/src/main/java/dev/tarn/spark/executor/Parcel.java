package dev.tarn.spark.executor;

import dev.tarn.engine.CarriedErrors;
import dev.tarn.types.TarnException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Carries objects from Tarn to Spark, inside a statement. Nothing comes back this way: Tarn deserializes no object. */
public final class Parcel {
    private Parcel() {}

    public static byte[] pack(Serializable content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream objects = new ObjectOutputStream(new GZIPOutputStream(bytes))) {
            objects.writeObject(content);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return bytes.toByteArray();
    }

    static <T> T unpack(byte[] parcel, Class<T> type) {
        try (ObjectInputStream objects = new ObjectInputStream(new GZIPInputStream(new ByteArrayInputStream(parcel)))) {
            return type.cast(objects.readObject());
        } catch (IOException | ClassNotFoundException failure) {
            throw new IllegalStateException("Cannot unpack a " + type.getSimpleName(), failure);
        }
    }

    /** Spark passes on only the text of a failure. */
    static RuntimeException carrying(TarnException failure) {
        return new IllegalStateException(CarriedErrors.text(failure));
    }
}
