package dev.tarn.spark.function;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.tarn.engine.CarriedErrors;
import dev.tarn.engine.JavaFunction;
import dev.tarn.engine.Transfer;
import dev.tarn.types.DataType;
import dev.tarn.types.TarnException;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF2;
import org.jspecify.annotations.Nullable;

/** Runs on executors. It takes the text of a {@link JavaCall}, and its arguments as {@link Transfer} spells them. */
public final class JavaUdf implements UDF2<String, Row, String> {
    public static final String NAME = "tarn_java";
    /** Tarn itself cannot load the class, since it lacks Spark's interface. */
    public static final String CLASS = "dev.tarn.spark.function.JavaUdf";

    private static final long serialVersionUID = 1L;
    private static final int MOST_KEPT = 10_000;

    private record Prepared(JavaCall call, JavaFunction.RowBody body) {}

    // Spark makes a new instance for each task, and binding again for each would cost more than a small task does.
    private static final LoadingCache<String, Prepared> PREPARED = CacheBuilder.newBuilder()
            .maximumSize(MOST_KEPT)
            .build(CacheLoader.from(text -> {
                JavaCall call = JavaCall.parse(text);
                return new Prepared(call, call.body());
            }));

    @Override
    public @Nullable String call(String text, Row arguments) {
        Prepared prepared = PREPARED.getUnchecked(text);
        List<DataType> parameters = prepared.call().parameters();
        Object[] values = new Object[parameters.size()];
        for (int i = 0; i < values.length; i++) {
            if (!arguments.isNullAt(i)) {
                values[i] = Transfer.NARROW_ENGINE.decode(arguments.getString(i), parameters.get(i));
            }
        }
        try {
            Object result = prepared.body().apply(values);
            return result == null
                    ? null
                    : Transfer.NARROW_ENGINE.encode(result, prepared.call().result());
        } catch (TarnException failure) {
            throw new IllegalArgumentException(CarriedErrors.text(failure));
        }
    }
}
