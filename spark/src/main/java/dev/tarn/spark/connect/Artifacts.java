package dev.tarn.spark.connect;

import com.google.common.util.concurrent.SettableFuture;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.protobuf.ByteString;
import dev.tarn.storage.Disk;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.spark.connect.proto.AddArtifactsRequest;
import org.apache.spark.connect.proto.AddArtifactsRequest.ArtifactChunk;
import org.apache.spark.connect.proto.AddArtifactsRequest.BeginChunkedArtifact;
import org.apache.spark.connect.proto.AddArtifactsResponse;
import org.apache.spark.connect.proto.SparkConnectServiceGrpc.SparkConnectServiceStub;

/** Sends jars to a session. */
final class Artifacts {
    private static final int CHUNK_BYTES = 1 << 20;

    private Artifacts() {}

    /** The jar or the folder from which the class was loaded. */
    static Path codeOf(Class<?> member) {
        try {
            return Path.of(
                    member.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** The bytes of a jar, or of one made of a folder. */
    static byte[] jarOf(Path code) {
        try {
            return Files.isDirectory(code) ? zip(code) : Files.readAllBytes(code);
        } catch (IOException failure) {
            throw Disk.failure("read " + code, failure);
        }
    }

    private static byte[] zip(Path folder) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream jar = new ZipOutputStream(bytes);
                Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                ZipEntry entry = new ZipEntry(folder.relativize(file).toString().replace('\\', '/'));
                entry.setTime(0);
                jar.putNextEntry(entry);
                Files.copy(file, jar);
            }
        }
        return bytes.toByteArray();
    }

    /** {@code session} is a request that says only whose the jar is. */
    static void send(String name, byte[] jar, AddArtifactsRequest session, SparkConnectServiceStub service) {
        Answer answer = new Answer();
        StreamObserver<AddArtifactsRequest> requests = service.addArtifacts(answer);
        // Spark does not finish an artifact whose first chunk is also its last, so that gets an empty one more.
        int chunks = Math.max(2, (jar.length + CHUNK_BYTES - 1) / CHUNK_BYTES);
        requests.onNext(session.toBuilder()
                .setBeginChunk(BeginChunkedArtifact.newBuilder()
                        .setName("jars/" + name)
                        .setTotalBytes(jar.length)
                        .setNumChunks(chunks)
                        .setInitialChunk(chunk(jar, 0)))
                .build());
        for (int i = 1; i < chunks; i++) {
            requests.onNext(session.toBuilder().setChunk(chunk(jar, i)).build());
        }
        requests.onCompleted();
        if (!answer.await().getArtifactsList().stream()
                .allMatch(AddArtifactsResponse.ArtifactSummary::getIsCrcSuccessful)) {
            throw Status.DATA_LOSS
                    .withDescription(name + " was damaged on its way")
                    .asRuntimeException();
        }
    }

    private static ArtifactChunk chunk(byte[] jar, int index) {
        int start = Math.min(index * CHUNK_BYTES, jar.length);
        int length = Math.min(CHUNK_BYTES, jar.length - start);
        CRC32 checksum = new CRC32();
        checksum.update(jar, start, length);
        return ArtifactChunk.newBuilder()
                .setData(ByteString.copyFrom(jar, start, length))
                .setCrc(checksum.getValue())
                .build();
    }

    private static final class Answer implements StreamObserver<AddArtifactsResponse> {
        private final SettableFuture<AddArtifactsResponse> response = SettableFuture.create();

        @Override
        public void onNext(AddArtifactsResponse value) {
            response.set(value);
        }

        @Override
        public void onError(Throwable failure) {
            response.setException(failure);
        }

        @Override
        public void onCompleted() {
            response.setException(
                    Status.DATA_LOSS.withDescription("The upload got no answer").asException());
        }

        AddArtifactsResponse await() {
            try {
                return Objects.requireNonNull(Uninterruptibles.getUninterruptibly(response));
            } catch (ExecutionException failure) {
                throw Status.fromThrowable(failure).asRuntimeException(Status.trailersFromThrowable(failure));
            }
        }
    }
}
