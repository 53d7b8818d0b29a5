package dev.tarn.spark.connect;

import com.google.common.net.InetAddresses;
import dev.tarn.session.spark.SparkAddress;
import dev.tarn.session.spark.SparkJob;
import dev.tarn.spark.sql.SparkQuery;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import io.grpc.ConnectivityState;
import io.grpc.Context;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.channel.ChannelOption;
import io.grpc.stub.MetadataUtils;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.spark.connect.proto.Command;
import org.apache.spark.connect.proto.Plan;
import org.apache.spark.connect.proto.Relation;

/** Runs statements on one Spark Connect server. It is safe for many threads. */
public final class SparkClient implements AutoCloseable {
    private static final int CONNECT_MILLIS = 10_000;
    private static final int LARGEST_BATCH_BYTES = 256 << 20;
    private static final int LARGEST_HEADER_BYTES = 1 << 20;

    /** gRPC's servers hang up on a client that asks more often than every five minutes. */
    private static final int KEEP_ALIVE_MINUTES = 6;

    private final SparkAddress address;
    private final ManagedChannel channel;
    private volatile SparkSession current;

    SparkClient(SparkAddress address) {
        this.address = address;
        this.channel = open(address);
        this.current = new SparkSession(address, channel);
    }

    private static ManagedChannel open(SparkAddress address) {
        NettyChannelBuilder channel = NettyChannelBuilder.forAddress(address.host(), address.port())
                .withOption(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_MILLIS)
                .keepAliveTime(KEEP_ALIVE_MINUTES, TimeUnit.MINUTES)
                .maxInboundMessageSize(LARGEST_BATCH_BYTES)
                .maxInboundMetadataSize(LARGEST_HEADER_BYTES)
                .disableRetry();
        String token = System.getenv(SparkAddress.TOKEN_VARIABLE);
        if (token != null && (address.tls() || isLoopback(address.host()))) {
            Metadata headers = new Metadata();
            headers.put(Metadata.Key.of("Authorization", Metadata.ASCII_STRING_MARSHALLER), "Bearer " + token.strip());
            channel.intercept(MetadataUtils.newAttachHeadersInterceptor(headers));
        }
        return (address.tls() ? channel.useTransportSecurity() : channel.usePlaintext()).build();
    }

    private static boolean isLoopback(String host) {
        return host.equals("localhost")
                || (InetAddresses.isInetAddress(host)
                        && InetAddresses.forString(host).isLoopbackAddress());
    }

    /** Returns once the first rows have come. The query's columns have the Spark types of these fields. */
    public Rows query(SparkQuery query, List<Field> fields, SparkJob job) {
        Plan plan = Plan.newBuilder().setRoot(query.relation()).build();
        return start(plan, query, job, (operation, guard) -> new SparkRows(operation, guard, fields));
    }

    /** Runs the command that is made of the query's relation, to its end. */
    public void run(SparkQuery query, Function<Relation, Command> command, SparkJob job) {
        Plan plan =
                Plan.newBuilder().setCommand(command.apply(query.relation())).build();
        start(plan, query, job, (operation, guard) -> {
                    operation.finish();
                    return operation;
                })
                .close();
    }

    private <T> T start(Plan plan, SparkQuery query, SparkJob job, BiFunction<Operation, Guard, T> reader) {
        if (channel.getState(false) == ConnectivityState.TRANSIENT_FAILURE) {
            // Otherwise calls fail at once for up to two minutes, even if the server is back.
            channel.enterIdle();
        }
        Context.CancellableContext statement = Context.ROOT.withCancellation();
        job.engine().whenCancelled(statement::close);
        for (boolean again = true; ; again = false) {
            SparkSession session = current;
            Guard guard = new Guard(session, job.engine());
            Operation operation = null;
            try {
                operation = Operation.within(statement, () -> {
                    session.prepare(query.requirements());
                    return new Operation(session, plan);
                });
                return reader.apply(operation, guard);
            } catch (RuntimeException failure) {
                if (operation != null) {
                    operation.close();
                }
                if (!(failure instanceof StatusRuntimeException refusal)) {
                    throw failure;
                }
                boolean begun = operation != null && operation.hasBegun();
                if (!(recover(session, refusal) && again && !begun)) {
                    throw guard.translate(refusal);
                }
            }
        }
    }

    /** True if the failure was only that the server has lost the session. The next try then opens another. */
    private synchronized boolean recover(SparkSession session, StatusRuntimeException failure) {
        boolean lost = String.valueOf(failure.getMessage()).contains("[INVALID_HANDLE.SESSION_");
        if (lost && current.equals(session)) {
            current = new SparkSession(address, channel);
        }
        return lost;
    }

    @Override
    public void close() {
        current.release();
        channel.shutdownNow();
    }
}
