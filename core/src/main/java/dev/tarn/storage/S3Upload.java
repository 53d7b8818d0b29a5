package dev.tarn.storage;

import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/** Sends one file, in parts if it is large. The bytes stream from the disk, again for each retry. */
record S3Upload(S3Requests requests, S3Place target, Runnable checkNotCancelled) {
    private static final long PART_BYTES = 8L << 20;
    private static final int MOST_PARTS = 10_000;

    void send(Path source) {
        checkNotCancelled.run();
        long bytes = source.toFile().length();
        ByteSource content = MoreFiles.asByteSource(source);
        if (bytes <= PART_BYTES) {
            requests.send(
                    "write",
                    target,
                    s3 -> s3.putObject(
                            put -> put.bucket(target.bucket())
                                    .key(target.key())
                                    .overrideConfiguration(requests.sending(bytes)),
                            body(content, bytes)));
            return;
        }
        String id = requests.send(
                        "write",
                        target,
                        s3 -> s3.createMultipartUpload(
                                start -> start.bucket(target.bucket()).key(target.key())))
                .uploadId();
        try {
            complete(id, sendParts(id, content, bytes));
        } catch (RuntimeException failure) {
            try {
                abort(id);
            } catch (TarnException alsoFailed) {
                failure.addSuppressed(alsoFailed);
            }
            throw failure;
        }
    }

    private List<CompletedPart> sendParts(String id, ByteSource content, long bytes) {
        long size = Math.max(PART_BYTES, bytes / MOST_PARTS + 1);
        List<Long> starts = LongStream.iterate(0, start -> start < bytes, start -> start + size)
                .boxed()
                .toList();
        return Transfers.map(starts, start -> {
            checkNotCancelled.run();
            int number = (int) (start / size) + 1;
            RequestBody body = body(content.slice(start, size), Math.min(size, bytes - start));
            String tag = requests.send(
                            "write",
                            target,
                            s3 -> s3.uploadPart(
                                    part -> part.bucket(target.bucket())
                                            .key(target.key())
                                            .uploadId(id)
                                            .partNumber(number)
                                            .overrideConfiguration(requests.sending(size)),
                                    body))
                    .eTag();
            return CompletedPart.builder().partNumber(number).eTag(tag).build();
        });
    }

    private void complete(String id, List<CompletedPart> parts) {
        checkNotCancelled.run();
        requests.send(
                "write",
                target,
                s3 -> s3.completeMultipartUpload(end -> end.bucket(target.bucket())
                        .key(target.key())
                        .uploadId(id)
                        .multipartUpload(all -> all.parts(parts))));
    }

    void abort(String id) {
        requests.sendUnless(
                Set.of(404),
                "abort the upload of",
                target,
                s3 -> s3.abortMultipartUpload(
                        abort -> abort.bucket(target.bucket()).key(target.key()).uploadId(id)));
    }

    private static RequestBody body(ByteSource content, long bytes) {
        return RequestBody.fromContentProvider(
                () -> {
                    try {
                        return content.openBufferedStream();
                    } catch (IOException failure) {
                        throw new UncheckedIOException(failure);
                    }
                },
                bytes,
                "application/octet-stream");
    }
}
