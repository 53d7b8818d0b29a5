package dev.tarn.spark.connect;

import com.google.common.util.concurrent.ListenableFuture;
import io.grpc.Context;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.StreamObserver;
import java.time.Duration;
import java.util.Iterator;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.spark.connect.proto.ExecutePlanRequest;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.apache.spark.connect.proto.Plan;
import org.apache.spark.connect.proto.ReattachExecuteRequest;
import org.apache.spark.connect.proto.ReattachOptions;
import org.apache.spark.connect.proto.ReleaseExecuteRequest;
import org.apache.spark.connect.proto.SparkConnectServiceGrpc;
import org.jspecify.annotations.Nullable;

/**
 * One run of a plan. It is of the kind that can be attached to again, because only that kind waits for a slow reader and
 * says when its result is whole. The server ends such a stream every two minutes.
 */
final class Operation implements AutoCloseable {
    private static final Duration LONGEST_RELEASE = Duration.ofSeconds(30);
    private static final int SECONDS_TO_ARRIVE = 2;
    private static final int MOST_INTERRUPTIONS = 3;

    private final String id = UUID.randomUUID().toString();
    private final SparkSession session;
    private final Context.CancellableContext calls = Context.current().withCancellation();
    private Iterator<ExecutePlanResponse> responses;
    private volatile @Nullable String lastResponse;
    private volatile boolean pastPlanning;
    private boolean complete;
    private int interruptions;

    /** It is stopped when the thread's gRPC context is cancelled, even while nobody reads it. */
    Operation(SparkSession session, Plan plan) {
        this.session = session;
        ExecutePlanRequest request = ExecutePlanRequest.newBuilder()
                .setSessionId(session.id())
                .setClientObservedServerSideSessionId(session.serverId())
                .setUserContext(SparkSession.USER)
                .setOperationId(id)
                .setPlan(plan)
                .addRequestOptions(ExecutePlanRequest.RequestOption.newBuilder()
                        .setReattachOptions(ReattachOptions.newBuilder().setReattachable(true)))
                .build();
        responses = within(calls, () -> session.service().executePlan(request));
        calls.addListener(cancelled -> release(), Runnable::run);
    }

    static <T> T within(Context context, Supplier<T> work) {
        Context before = context.attach();
        try {
            return work.get();
        } finally {
            context.detach(before);
        }
    }

    /** Null after the last. */
    ExecutePlanResponse.@Nullable ArrowBatch nextBatch() {
        while (!complete) {
            if (!hasResponse()) {
                responses = within(calls, () -> session.service().reattachExecute(reattachment()));
                continue;
            }
            ExecutePlanResponse response = responses.next();
            lastResponse = response.getResponseId();
            complete = response.hasResultComplete();
            pastPlanning |= followsPlanning(response);
            if (response.hasArrowBatch()) {
                return response.getArrowBatch();
            }
        }
        return null;
    }

    void finish() {
        while (!complete) {
            nextBatch();
        }
    }

    /** Whether the server has shown that it took the plan. */
    boolean hasBegun() {
        return lastResponse != null;
    }

    /** False at the end of a stream. The server may also break one off, and Spark's own clients then attach again. */
    private boolean hasResponse() {
        try {
            return responses.hasNext();
        } catch (StatusRuntimeException failure) {
            if (String.valueOf(failure.getMessage()).contains("[INVALID_CURSOR.DISCONNECTED]")
                    && interruptions++ < MOST_INTERRUPTIONS) {
                return false;
            }
            throw failure;
        }
    }

    private static boolean followsPlanning(ExecutePlanResponse response) {
        return response.hasArrowBatch()
                || response.hasResultComplete()
                || response.getExecutionProgress().getStagesCount() > 0;
    }

    private ReattachExecuteRequest reattachment() {
        ReattachExecuteRequest.Builder request = ReattachExecuteRequest.newBuilder()
                .setSessionId(session.id())
                .setUserContext(SparkSession.USER)
                .setOperationId(id);
        Optional.ofNullable(lastResponse).ifPresent(request::setLastResponseId);
        return request.build();
    }

    /**
     * Releasing stops the operation's jobs, but only those that exist. If it comes while Spark plans, the first job is
     * started all the same, and nothing can stop it. So it waits for that job, and before that for the plan to arrive.
     */
    private void release() {
        if (pastPlanning) {
            sendRelease();
        } else {
            CompletableFuture.delayedExecutor(SECONDS_TO_ARRIVE, TimeUnit.SECONDS)
                    .execute(Context.ROOT.wrap(() -> SparkConnectServiceGrpc.newStub(session.channel())
                            .withDeadlineAfter(LONGEST_RELEASE)
                            .reattachExecute(reattachment(), new ReleaseAfterPlanning())));
        }
    }

    private final class ReleaseAfterPlanning implements StreamObserver<ExecutePlanResponse> {
        private boolean sent;

        @Override
        public void onNext(ExecutePlanResponse response) {
            if (followsPlanning(response)) {
                onCompleted();
            }
        }

        @Override
        public void onError(Throwable failure) {
            onCompleted();
        }

        @Override
        public void onCompleted() {
            if (!sent) {
                sent = true;
                sendRelease();
            }
        }
    }

    private void sendRelease() {
        ReleaseExecuteRequest request = ReleaseExecuteRequest.newBuilder()
                .setSessionId(session.id())
                .setUserContext(SparkSession.USER)
                .setOperationId(id)
                .setReleaseAll(ReleaseExecuteRequest.ReleaseAll.getDefaultInstance())
                .build();
        // If it fails, the server drops the operation once it has had no reader for five minutes.
        ListenableFuture<?> unused = within(
                Context.ROOT,
                () -> SparkConnectServiceGrpc.newFutureStub(session.channel())
                        .withDeadlineAfter(LONGEST_RELEASE)
                        .releaseExecute(request));
    }

    @Override
    public void close() {
        calls.close();
    }
}
