package dev.tarn.storage;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttribute;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** Sends requests to one server, with retries, and words their failures. It holds nothing that needs closing. */
final class S3Requests {
    private static final int ATTEMPTS = 5;

    private final S3Connection connection;
    private final S3Client client;

    S3Requests(S3Connection connection) {
        this(connection, () -> {});
    }

    /** @param checkNotCancelled ends the retries by throwing. A first try is always made, so an upload can be aborted. */
    S3Requests(S3Connection connection, Runnable checkNotCancelled) {
        this.connection = connection;
        // Everything is stated, so that the SDK consults neither ~/.aws nor a cloud machine's metadata service.
        client = S3Client.builder()
                .httpClientBuilder(UrlConnectionHttpClient.builder()
                        .connectionTimeout(Duration.ofSeconds(5))
                        .socketTimeout(connection.timeout()))
                .endpointOverride(connection.endpoint())
                .region(Region.of(connection.region()))
                .forcePathStyle(connection.pathStyle())
                .credentialsProvider(credentials(connection))
                .defaultsMode(DefaultsMode.STANDARD)
                .dualstackEnabled(false)
                .fipsEnabled(false)
                // Many stores other than Amazon's refuse the newer checksums.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .overrideConfiguration(settings -> settings.defaultProfileFile(
                                ProfileFile.aggregator().build())
                        .addExecutionInterceptor(new BeforeRetry(checkNotCancelled))
                        .retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                .maxAttempts(ATTEMPTS)
                                .build()))
                .build();
    }

    private record BeforeRetry(Runnable check) implements ExecutionInterceptor {
        private static final ExecutionAttribute<Boolean> TRIED = new ExecutionAttribute<>("TarnTried");

        @Override
        public void beforeTransmission(Context.BeforeTransmission context, ExecutionAttributes attributes) {
            if (attributes.getAttribute(TRIED) != null) {
                check.run();
            }
            attributes.putAttribute(TRIED, true);
        }
    }

    /** A socket has no time limit for writing, so each try to send a body gets one, with more for each megabyte. */
    AwsRequestOverrideConfiguration sending(long bytes) {
        return AwsRequestOverrideConfiguration.builder()
                .apiCallAttemptTimeout(connection.timeout().multipliedBy(2 + (bytes >> 20)))
                .build();
    }

    private static AwsCredentialsProvider credentials(S3Connection stated) {
        if (stated.accessKey().isBlank()) {
            return AnonymousCredentialsProvider.create();
        }
        return StaticCredentialsProvider.create(
                stated.sessionToken().isEmpty()
                        ? AwsBasicCredentials.create(stated.accessKey(), stated.secretKey())
                        : AwsSessionCredentials.create(stated.accessKey(), stated.secretKey(), stated.sessionToken()));
    }

    /** The verb reads on from "Cannot". */
    <T> T send(String verb, S3Place place, Function<S3Client, T> request) {
        return sendUnless(Set.of(), verb, place, request).orElseThrow();
    }

    /** Empty if the server answers with one of these HTTP statuses. */
    <T> Optional<T> sendUnless(Set<Integer> statuses, String verb, S3Place place, Function<S3Client, T> request) {
        String start = "Cannot " + verb + " " + place.location() + ": ";
        try {
            return Optional.of(request.apply(client));
        } catch (AwsServiceException refusal) {
            if (statuses.contains(refusal.statusCode())) {
                return Optional.empty();
            }
            throw refused(start, place, refusal);
        } catch (UncheckedIOException local) {
            throw Disk.failure(verb + " " + place.location(), Objects.requireNonNull(local.getCause()));
        } catch (SdkException failure) {
            throw new TarnException(
                    ErrorCode.STORAGE,
                    start + connection.withoutSecrets(String.valueOf(failure.getMessage())),
                    "Check that " + connection + " can be reached, and whether it needs use_path_style.");
        }
    }

    // The SDK's exception is not kept as the cause: it holds the server's whole answer.
    private TarnException refused(String start, S3Place place, AwsServiceException refusal) {
        String code = Objects.requireNonNullElse(refusal.awsErrorDetails().errorCode(), "an error");
        if (code.equals("NoSuchBucket")) {
            return new TarnException(
                    ErrorCode.UNKNOWN_BUCKET,
                    start + "'" + place.bucket() + "' bucket does not exist",
                    "Tarn creates no buckets.");
        }
        String answer = "S3 answered " + code + " (HTTP " + refusal.statusCode() + ")";
        return new TarnException(
                ErrorCode.STORAGE,
                start + connection.withoutSecrets(answer),
                switch (refusal.statusCode()) {
                    case 401, 403 -> "Check the keys, and what they may do in this bucket.";
                    case 404, 412 -> "It was changed or deleted meanwhile; run the statement again.";
                    case 501 -> "The server lacks a feature; writing Iceberg tables needs If-None-Match.";
                    case 301, 307, 400 -> "Check s3.endpoint and s3.region.";
                    default -> "Try again later.";
                });
    }
}
