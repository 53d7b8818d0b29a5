package dev.tarn.spark.connect;

import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.rpc.ErrorInfo;
import dev.tarn.engine.EngineConnection;
import dev.tarn.types.TarnException;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import java.time.Duration;
import java.util.List;
import org.apache.spark.connect.proto.FetchErrorDetailsRequest;
import org.apache.spark.connect.proto.FetchErrorDetailsResponse;

/** Tells a statement why its work on Spark ended early, in Tarn's terms. */
record Guard(SparkSession session, EngineConnection engine) {
    private static final Duration LONGEST_FETCH = Duration.ofSeconds(5);

    void checkNotCancelled() {
        engine.checkNotCancelled();
    }

    TarnException translate(StatusRuntimeException failure) {
        checkNotCancelled();
        return SparkErrors.translate(session.address(), failure.getStatus(), causes(failure))
                .because(failure);
    }

    /** The class and message of each exception in the chain. The status has only the start of the first message. */
    private List<String> causes(StatusRuntimeException failure) {
        com.google.rpc.Status status = StatusProto.fromThrowable(failure);
        try {
            for (Any detail : status == null ? List.<Any>of() : status.getDetailsList()) {
                String errorId = detail.is(ErrorInfo.class)
                        ? detail.unpack(ErrorInfo.class).getMetadataMap().get("errorId")
                        : null;
                if (errorId != null) {
                    return fetch(errorId).getErrorsList().stream()
                            .map(error -> error.getErrorTypeHierarchyList().stream()
                                            .findFirst()
                                            .orElse("") + ": " + error.getMessage())
                            .toList();
                }
            }
        } catch (InvalidProtocolBufferException | StatusRuntimeException noDetails) {
            failure.addSuppressed(noDetails);
        }
        return List.of();
    }

    private FetchErrorDetailsResponse fetch(String errorId) {
        return session.service()
                .withDeadlineAfter(LONGEST_FETCH)
                .fetchErrorDetails(FetchErrorDetailsRequest.newBuilder()
                        .setSessionId(session.id())
                        .setUserContext(SparkSession.USER)
                        .setErrorId(errorId)
                        .build());
    }
}
