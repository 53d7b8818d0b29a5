package dev.tarn.metastore;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.thrift.TBase;
import org.apache.thrift.TFieldIdEnum;

/** Thrift's generated structs, handled by the names of their fields. */
final class Structs {
    /** Above the number of any field of Hive's. */
    private static final int LAST_FIELD = 64;

    private Structs() {}

    @SuppressWarnings("unchecked") // A struct is given only its own fields.
    static TBase<?, TFieldIdEnum> of(Object struct) {
        return (TBase<?, TFieldIdEnum>) struct;
    }

    static <T> T create(Class<T> type) {
        try {
            return type.getConstructor().newInstance();
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }

    static Stream<TFieldIdEnum> fields(Object struct) {
        return IntStream.rangeClosed(1, LAST_FIELD)
                .mapToObj(of(struct)::fieldForId)
                .filter(Objects::nonNull);
    }

    static Optional<TFieldIdEnum> field(Object struct, String name) {
        return fields(struct).filter(field -> field.getFieldName().equals(name)).findFirst();
    }
}
