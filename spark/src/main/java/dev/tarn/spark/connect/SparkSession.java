package dev.tarn.spark.connect;

import com.google.common.hash.Hashing;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.session.spark.SparkAddress;
import dev.tarn.spark.sql.SparkQuery;
import dev.tarn.spark.sql.SparkSql;
import io.grpc.Channel;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.spark.connect.proto.AddArtifactsRequest;
import org.apache.spark.connect.proto.AnalyzePlanRequest;
import org.apache.spark.connect.proto.Command;
import org.apache.spark.connect.proto.ConfigRequest;
import org.apache.spark.connect.proto.KeyValue;
import org.apache.spark.connect.proto.Plan;
import org.apache.spark.connect.proto.ReleaseSessionRequest;
import org.apache.spark.connect.proto.SparkConnectServiceGrpc;
import org.apache.spark.connect.proto.SparkConnectServiceGrpc.SparkConnectServiceBlockingStub;
import org.apache.spark.connect.proto.UserContext;
import org.jspecify.annotations.Nullable;

/**
 * One session on a Spark Connect server. All statements share it, since Spark loads and compiles a session's jars anew for
 * each. Its calls end when the thread's gRPC context is cancelled.
 */
public final class SparkSession {
    static final UserContext USER = UserContext.newBuilder().setUserId("tarn").build();

    private static final Duration LONGEST_GREETING = Duration.ofSeconds(30);
    private static final Duration LOCK_POLL = Duration.ofMillis(50);
    private static final Duration LONGEST_FAREWELL = Duration.ofSeconds(2);

    private final String id = UUID.randomUUID().toString();
    private final SparkAddress address;
    private final Channel channel;
    private final Set<Requirement> installed = ConcurrentHashMap.newKeySet();
    private final Set<String> jars = ConcurrentHashMap.newKeySet();
    private final Lock installing = new ReentrantLock();

    /** A server that has restarted would otherwise make an empty session under the same id. */
    private volatile @Nullable String serverId;

    SparkSession(SparkAddress address, Channel channel) {
        this.address = address;
        this.channel = channel;
    }

    public SparkAddress address() {
        return address;
    }

    String id() {
        return id;
    }

    Channel channel() {
        return channel;
    }

    String serverId() {
        return Objects.requireNonNull(serverId);
    }

    SparkConnectServiceBlockingStub service() {
        return SparkConnectServiceGrpc.newBlockingStub(channel);
    }

    /** Opens the session if need be, and installs what it lacks. */
    void prepare(Set<Requirement> requirements) {
        if (serverId != null && installed.containsAll(requirements)) {
            return;
        }
        while (!Uninterruptibles.tryLockUninterruptibly(installing, LOCK_POLL)) {
            if (Context.current().isCancelled()) {
                throw Status.CANCELLED.asRuntimeException();
            }
        }
        try {
            if (serverId == null) {
                set(SessionSettings.PINNED);
            }
            requirements.forEach(this::require);
        } finally {
            installing.unlock();
        }
    }

    /** For a requirement that rests on another. */
    public void require(Requirement requirement) {
        if (!installed.contains(requirement)) {
            requirement.install(this);
            installed.add(requirement);
        }
    }

    public void set(Map<String, String> settings) {
        ConfigRequest.Set.Builder pairs = ConfigRequest.Set.newBuilder();
        settings.forEach(
                (key, value) -> pairs.addPairs(KeyValue.newBuilder().setKey(key).setValue(value)));
        ConfigRequest.Builder request = ConfigRequest.newBuilder()
                .setSessionId(id)
                .setUserContext(USER)
                .setOperation(ConfigRequest.Operation.newBuilder().setSet(pairs));
        Optional.ofNullable(serverId).ifPresent(request::setClientObservedServerSideSessionId);
        serverId = service()
                .withDeadlineAfter(LONGEST_GREETING)
                .config(request.build())
                .getServerSideSessionId();
    }

    public void addJar(Path file) {
        addJar(Artifacts.jarOf(file));
    }

    /** Sends the jar, or the folder, that holds this class. */
    public void addClassesOf(Class<?> member) {
        addJar(Artifacts.codeOf(member));
    }

    /** A jar that the session has is not sent again. */
    public void addJar(byte[] jar) {
        String name = "tarn-" + Hashing.sha256().hashBytes(jar) + ".jar";
        if (!jars.contains(name)) {
            AddArtifactsRequest owner = AddArtifactsRequest.newBuilder()
                    .setSessionId(id)
                    .setUserContext(USER)
                    .setClientObservedServerSideSessionId(serverId())
                    .build();
            Artifacts.send(name, jar, owner, SparkConnectServiceGrpc.newStub(channel));
            jars.add(name);
        }
    }

    public void command(Command command) {
        try (Operation operation =
                new Operation(this, Plan.newBuilder().setCommand(command).build())) {
            operation.finish();
        }
    }

    String version() {
        return service()
                .analyzePlan(analysis()
                        .setSparkVersion(AnalyzePlanRequest.SparkVersion.getDefaultInstance())
                        .build())
                .getSparkVersion()
                .getVersion();
    }

    /** Whether the server has this class, with such a method of no arguments. It is not called. */
    boolean hasStaticMethod(String className, String method) {
        SparkQuery call =
                SparkQuery.of("SELECT reflect(" + SparkSql.text(className) + ", " + SparkSql.text(method) + ")");
        AnalyzePlanRequest.Schema.Builder question =
                AnalyzePlanRequest.Schema.newBuilder().setPlan(Plan.newBuilder().setRoot(call.relation()));
        try {
            return service().analyzePlan(analysis().setSchema(question).build()).hasSchema();
        } catch (StatusRuntimeException failure) {
            if (String.valueOf(failure.getMessage()).contains("[DATATYPE_MISMATCH.")) {
                return false;
            }
            throw failure;
        }
    }

    private AnalyzePlanRequest.Builder analysis() {
        return AnalyzePlanRequest.newBuilder()
                .setSessionId(id)
                .setUserContext(USER)
                .setClientObservedServerSideSessionId(serverId());
    }

    void release() {
        if (serverId == null) {
            return;
        }
        try {
            service()
                    .withDeadlineAfter(LONGEST_FAREWELL)
                    .releaseSession(ReleaseSessionRequest.newBuilder()
                            .setSessionId(id)
                            .setUserContext(USER)
                            .build());
        } catch (StatusRuntimeException unreachable) {
            // The server drops an idle session by itself.
        }
    }
}
