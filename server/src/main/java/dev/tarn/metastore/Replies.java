package dev.tarn.metastore;

import com.google.common.base.Suppliers;
import dev.tarn.catalog.hive.HiveException;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.lang.reflect.Field;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.InvalidObjectException;
import org.apache.hadoop.hive.metastore.api.InvalidOperationException;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchLockException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.UnknownDBException;
import org.apache.hadoop.hive.metastore.api.UnknownTableException;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.apache.thrift.TFieldIdEnum;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TList;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TType;
import org.jspecify.annotations.Nullable;

/** Writes one call's replies. Hive's class for its result tells which exceptions it may throw. */
final class Replies {
    private static final String RESULTS = "org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore$%s_result";
    private static final short SUCCESS = 0;

    private final Supplier<Class<?>> resultClass;

    /** A value for a call that has no class for its result. */
    record Bare(Object structOrList) {}

    Replies(String call) {
        this.resultClass = Suppliers.memoize(() -> {
            try {
                return Class.forName(RESULTS.formatted(call));
            } catch (ClassNotFoundException missing) {
                throw new IllegalStateException(missing);
            }
        });
    }

    void succeed(TProtocol protocol, TMessage call, @Nullable Object value) throws TException {
        protocol.writeMessageBegin(new TMessage(call.name, TMessageType.REPLY, call.seqid));
        if (value instanceof Bare bare) {
            writeBare(protocol, bare.structOrList());
        } else {
            TBase<?, TFieldIdEnum> result = newResult();
            if (value != null) {
                result.setFieldValue(result.fieldForId(SUCCESS), value);
            }
            result.write(protocol);
        }
        end(protocol);
    }

    /** With the most exact of Hive's exceptions that the call declares. */
    void refuse(TProtocol protocol, TMessage call, Throwable failure) throws TException {
        String text = failure instanceof TarnException known ? text(known) : failure.toString();
        for (TException exception : candidates(failure, text)) {
            for (Field field : resultClass.get().getDeclaredFields()) {
                if (field.getType() == exception.getClass()) {
                    TBase<?, TFieldIdEnum> result = newResult();
                    result.setFieldValue(Structs.field(result, field.getName()).orElseThrow(), exception);
                    protocol.writeMessageBegin(new TMessage(call.name, TMessageType.REPLY, call.seqid));
                    result.write(protocol);
                    end(protocol);
                    return;
                }
            }
        }
        fail(protocol, call, TApplicationException.INTERNAL_ERROR, text);
    }

    static void fail(TProtocol protocol, TMessage call, int type, String text) throws TException {
        protocol.writeMessageBegin(new TMessage(call.name, TMessageType.EXCEPTION, call.seqid));
        new TApplicationException(type, text).write(protocol);
        end(protocol);
    }

    /** Hive's messages have no closing full stop, and some are matched whole. */
    private static String text(TarnException failure) {
        return failure.fix().isEmpty() ? failure.reason() : String.valueOf(failure.getMessage());
    }

    private static List<TException> candidates(Throwable failure, String text) {
        MetaException general = new MetaException(text);
        if (!(failure instanceof HiveException refusal)) {
            return List.of(general);
        }
        return switch (refusal.kind()) {
            case NO_SUCH_OBJECT ->
                List.of(
                        new NoSuchObjectException(text),
                        refusal.code() == ErrorCode.UNKNOWN_DATABASE
                                ? new UnknownDBException(text)
                                : new UnknownTableException(text),
                        new NoSuchLockException(text),
                        general);
            case ALREADY_EXISTS -> List.of(new AlreadyExistsException(text), general);
            case INVALID_OBJECT -> List.of(new InvalidObjectException(text), general);
            case INVALID_OPERATION -> List.of(new InvalidOperationException(text), general);
            case OTHER -> List.of(general);
        };
    }

    private static void writeBare(TProtocol protocol, Object value) throws TException {
        protocol.writeFieldBegin(new TField("success", value instanceof List ? TType.LIST : TType.STRUCT, SUCCESS));
        if (value instanceof List<?> structs) {
            protocol.writeListBegin(new TList(TType.STRUCT, structs.size()));
            for (Object struct : structs) {
                ((TBase<?, ?>) struct).write(protocol);
            }
        } else {
            ((TBase<?, ?>) value).write(protocol);
        }
        protocol.writeFieldStop();
    }

    private static void end(TProtocol protocol) throws TException {
        protocol.writeMessageEnd();
        protocol.getTransport().flush();
    }

    private TBase<?, TFieldIdEnum> newResult() {
        return Structs.of(Structs.create(resultClass.get()));
    }
}
