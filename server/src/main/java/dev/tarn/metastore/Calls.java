package dev.tarn.metastore;

import dev.tarn.types.TarnException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TProtocolException;
import org.apache.thrift.protocol.TProtocolUtil;
import org.apache.thrift.protocol.TType;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The calls that are served, by name. Any other is answered with UNKNOWN_METHOD, on which Hive's clients fall back. */
final class Calls {
    private static final Logger LOG = LoggerFactory.getLogger(Calls.class);

    private final Map<String, Call<?>> byName = new HashMap<>();

    private record Call<A extends TBase<?, ?>>(
            Class<A> arguments, Function<A, @Nullable Object> body, Replies replies) {}

    /** A call is known by Hive's class for its arguments. */
    <A extends TBase<?, ?>> void on(Class<A> arguments, Function<A, @Nullable Object> body) {
        String name = arguments.getSimpleName().replace("_args", "");
        byName.put(name, new Call<>(arguments, body, new Replies(name)));
    }

    /** The same for one that returns nothing. */
    <A extends TBase<?, ?>> void run(Class<A> arguments, Consumer<A> body) {
        on(arguments, given -> {
            body.accept(given);
            return null;
        });
    }

    /** One that Hive has removed. Its arguments read as its successor's request, and it has the same exceptions. */
    <A extends TBase<?, ?>> void removed(String name, Class<A> request, Function<A, @Nullable Object> body) {
        byName.put(name, new Call<>(request, body, new Replies(name + "_req")));
    }

    void serveOne(TProtocol protocol) throws TException {
        TMessage message = protocol.readMessageBegin();
        Call<?> call = byName.get(message.name);
        try {
            if (call != null) {
                serve(call, message, protocol);
                return;
            }
            TProtocolUtil.skip(protocol, TType.STRUCT);
            // Clients send fb303's "shutdown" as they close, and wait for no answer.
            if (message.type != TMessageType.ONEWAY && !message.name.equals("shutdown")) {
                Replies.fail(
                        protocol,
                        message,
                        TApplicationException.UNKNOWN_METHOD,
                        "Invalid method name: '" + message.name + "'");
            }
        } catch (TTransportException failure) {
            if (failure.getType() != TTransportException.MESSAGE_SIZE_LIMIT) {
                throw failure;
            }
            throw unreadable(protocol, message, failure);
        } catch (TProtocolException | RuntimeException | OutOfMemoryError failure) {
            throw unreadable(protocol, message, failure);
        }
    }

    /** The rest of the message is lost, so the connection must end. */
    private static TProtocolException unreadable(TProtocol protocol, TMessage message, Throwable failure)
            throws TException {
        Replies.fail(protocol, message, TApplicationException.PROTOCOL_ERROR, String.valueOf(failure.getMessage()));
        return new TProtocolException(TProtocolException.INVALID_DATA, failure.getMessage(), failure);
    }

    private static <A extends TBase<?, ?>> void serve(Call<A> call, TMessage message, TProtocol protocol)
            throws TException {
        A arguments = Structs.create(call.arguments());
        arguments.read(protocol);
        protocol.readMessageEnd();
        Object result;
        try {
            result = call.body().apply(arguments);
        } catch (RuntimeException | OutOfMemoryError failure) {
            if (!(failure instanceof TarnException)) {
                LOG.warn("The metastore call {} failed", message.name, failure);
            }
            call.replies().refuse(protocol, message, failure);
            return;
        }
        call.replies().succeed(protocol, message, result);
    }
}
