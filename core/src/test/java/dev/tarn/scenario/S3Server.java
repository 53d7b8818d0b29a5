package dev.tarn.scenario;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.gaul.s3proxy.S3Proxy;
import org.gaul.s3proxy.auth.AuthenticationType;
import org.gaul.s3proxy.blobstore.BlobStore;
import org.gaul.s3proxy.nio2blob.TransientNio2BlobStore;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A real S3 server (s3proxy) on loopback, in memory, with one empty bucket and a client of its own. */
public final class S3Server implements AutoCloseable {
    public static final String BUCKET = "bucket";
    public static final String ACCESS_KEY = "test-access";
    public static final String SECRET_KEY = "test-s3cr3t";

    static {
        System.setProperty("org.slf4j.simpleLogger.log.org.gaul", "error");
    }

    private final BlobStore store = new TransientNio2BlobStore();
    private final S3Proxy proxy;
    private final S3Client client;
    private volatile BiConsumer<String, String> observer = (operation, request) -> {};

    public S3Server() {
        this(true);
    }

    /** One that takes conditional writes, which s3proxy refuses for a store behind {@link #observe}. */
    public static S3Server unobserved() {
        return new S3Server(false);
    }

    private S3Server(boolean observable) {
        proxy = S3Proxy.builder()
                .blobStore(observable ? observed() : new TransientNio2BlobStore())
                .endpoint(URI.create("http://127.0.0.1:0"))
                .awsAuthentication(AuthenticationType.AWS_V2_OR_V4, ACCESS_KEY, SECRET_KEY)
                .stopTimeout(0)
                .build();
        try {
            proxy.start();
        } catch (Exception failure) {
            throw new IllegalStateException(failure);
        }
        client = S3Client.builder()
                .endpointOverride(URI.create(endpoint()))
                .region(Region.US_EAST_1)
                .forcePathStyle(true)
                .defaultsMode(DefaultsMode.STANDARD)
                .overrideConfiguration(settings ->
                        settings.defaultProfileFile(ProfileFile.aggregator().build()))
                .credentialsProvider(
                        StaticCredentialsProvider.create(AwsBasicCredentials.create(ACCESS_KEY, SECRET_KEY)))
                .build();
        client.createBucket(create -> create.bucket(BUCKET));
    }

    private BlobStore observed() {
        return (BlobStore) Proxy.newProxyInstance(
                BlobStore.class.getClassLoader(), new Class<?>[] {BlobStore.class}, (self, method, arguments) -> {
                    observer.accept(method.getName(), Arrays.toString(arguments));
                    try {
                        return method.invoke(store, arguments);
                    } catch (InvocationTargetException failure) {
                        throw failure.getCause();
                    }
                });
    }

    /** It is told each operation of the store, and its arguments, first. It may wait, or throw {@link #refusal}. */
    public void observe(BiConsumer<String, String> observer) {
        this.observer = observer;
    }

    public static RuntimeException refusal(int status, String code) {
        return S3Exception.builder()
                .statusCode(status)
                .awsErrorDetails(AwsErrorDetails.builder()
                        .errorCode(code)
                        .errorMessage(code)
                        .build())
                .build();
    }

    public String endpoint() {
        return "http://127.0.0.1:" + proxy.getPort();
    }

    public Map<String, String> properties() {
        return Map.of(
                "s3.endpoint",
                endpoint(),
                "s3.access_key",
                ACCESS_KEY,
                "s3.secret_key",
                SECRET_KEY,
                "use_path_style",
                "true");
    }

    /** The same, for a PROPERTIES list. */
    public String propertiesSql() {
        return properties().entrySet().stream()
                .map(property -> "'" + property.getKey() + "' = '" + property.getValue() + "'")
                .collect(Collectors.joining(", "));
    }

    /** The statement that makes a catalog of a URL such as {@code s3://bucket/prefix}. */
    public String createCatalog(String name, String url) {
        return "CREATE CATALOG %s PROPERTIES ('type' = 's3', 'path' = '%s', %s)".formatted(name, url, propertiesSql());
    }

    public S3Client client() {
        return client;
    }

    public List<String> keys() {
        return client.listObjectsV2Paginator(list -> list.bucket(BUCKET)).contents().stream()
                .map(S3Object::key)
                .toList();
    }

    public List<String> openUploads() {
        return client.listMultipartUploads(list -> list.bucket(BUCKET)).uploads().stream()
                .map(MultipartUpload::key)
                .toList();
    }

    public byte[] get(String key) {
        return client.getObjectAsBytes(get -> get.bucket(BUCKET).key(key)).asByteArray();
    }

    /** All objects by key. No observer hears of this, nor of the next two. */
    public Map<String, byte[]> contents() {
        Map<String, byte[]> objects = new HashMap<>();
        for (S3Object object : store.list(BUCKET).contents()) {
            if (!object.key().endsWith("/")) {
                try (InputStream content = store.getBlob(BUCKET, object.key())) {
                    objects.put(object.key(), content.readAllBytes());
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            }
        }
        return objects;
    }

    public void replaceContents(Map<String, byte[]> objects) {
        contents().keySet().forEach(key -> store.removeBlob(BUCKET, key));
        objects.forEach(this::put);
    }

    public void put(String key, String content) {
        put(key, content.getBytes(StandardCharsets.UTF_8));
    }

    private void put(String key, byte[] bytes) {
        store.putBlob(
                PutObjectRequest.builder()
                        .bucket(BUCKET)
                        .key(key)
                        .contentLength((long) bytes.length)
                        .build(),
                new ByteArrayInputStream(bytes));
    }

    @Override
    public void close() {
        try (client) {
            proxy.stop();
        } catch (Exception failure) {
            throw new IllegalStateException(failure);
        }
    }
}
