package dev.tarn.storage;

import com.google.common.base.Strings;
import com.google.common.io.ByteStreams;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The objects below a prefix. Only this and its helpers touch the AWS SDK, so it is loaded with the first of them. */
final class S3Files implements LakeFiles {
    private static final int BUFFER_BYTES = 1 << 17;

    private final S3Place root;
    private final FileCache.Lease lease;
    private final S3Requests requests;

    private S3Files(S3Place root, FileCache.Lease lease) {
        this.root = root;
        this.lease = lease;
        requests = new S3Requests(root.connection(), lease::checkNotCancelled);
    }

    static LakeFiles open(S3Place root, FileCache.Lease lease) {
        return new S3Files(root, lease);
    }

    @Override
    public List<Child> children(String key, int most) {
        return children(requests, inBucket(key), most);
    }

    static List<Child> children(S3Requests requests, S3Place folder, int most) {
        int start = prefix(folder).length();
        return requests.send(
                "list",
                folder,
                s3 -> s3.listObjectsV2Paginator(below(folder).delimiter("/").build()).stream()
                        .flatMap(page -> Stream.concat(
                                page.commonPrefixes().stream()
                                        .map(common -> Child.folder(common.prefix()
                                                .substring(
                                                        start, common.prefix().length() - 1))),
                                page.contents().stream()
                                        .map(object -> new Child(
                                                object.key().substring(start), object.size(), object.lastModified()))))
                        .filter(child ->
                                !child.name().isEmpty() && !child.name().endsWith("_$folder$"))
                        .limit(most)
                        .toList());
    }

    @Override
    public List<Entry> list(String key, Predicate<String> unwanted) {
        Optional<Entry> file = find(key);
        if (file.isPresent()) {
            return List.of(file.get());
        }
        S3Place folder = inBucket(key);
        List<Entry> files = new ArrayList<>();
        return requests.send("list", folder, s3 -> {
            for (S3Object object :
                    s3.listObjectsV2Paginator(below(folder).build()).contents()) {
                lease.checkNotCancelled();
                String name = Keys.below(folder.key(), object.key());
                // Consoles and Hadoop mark a folder with an empty object.
                boolean marker = object.key().endsWith("/") || name.endsWith("_$folder$");
                if (!marker && Arrays.stream(name.split("/")).noneMatch(unwanted)) {
                    String location = "s3://" + folder.bucket() + "/" + object.key();
                    files.add(new Entry(
                            Keys.join(key, name), location, object.size(), object.lastModified(), object.eTag()));
                }
            }
            files.sort(Comparator.comparing(Entry::key));
            return files;
        });
    }

    @Override
    public Optional<Entry> find(String key) {
        S3Place file = inBucket(key);
        if (file.key().isEmpty()) {
            return Optional.empty();
        }
        return requests.sendUnless(
                        Set.of(404),
                        "read",
                        file,
                        s3 -> s3.headObject(head -> head.bucket(file.bucket()).key(file.key())))
                .map(head -> new Entry(key, file.location(), head.contentLength(), head.lastModified(), head.eTag()));
    }

    @Override
    public boolean exists(String key) {
        S3Place folder = inBucket(key);
        return !requests.send(
                                "list",
                                folder,
                                s3 -> s3.listObjectsV2(below(folder).maxKeys(1).build()))
                        .contents()
                        .isEmpty()
                || find(key).isPresent();
    }

    static ListObjectsV2Request.Builder below(S3Place folder) {
        return ListObjectsV2Request.builder()
                .bucket(folder.bucket())
                .prefix(prefix(folder))
                .encodingType(EncodingType.URL);
    }

    private static String prefix(S3Place folder) {
        return folder.key().isEmpty() ? "" : folder.key() + "/";
    }

    @Override
    public Path read(Entry file) {
        S3Place place = inBucket(file.key());
        if (!place.location().equals(file.location())) {
            throw new TarnException(
                    ErrorCode.INVALID_FILE,
                    "The key of " + file.location() + " has an empty part, and servers differ on what that names",
                    "Rename the object.");
        }
        return lease.fetch(
                place.identity(),
                file,
                copy -> requests.send(
                        "read",
                        place,
                        s3 -> s3.getObject(
                                get -> get.bucket(place.bucket())
                                        .key(place.key())
                                        .ifMatch(file.version()),
                                (response, content) -> download(content, file.bytes(), copy))));
    }

    private Path download(InputStream content, long bytes, Path copy) {
        try (OutputStream out = Files.newOutputStream(copy)) {
            byte[] buffer = new byte[BUFFER_BYTES];
            for (long left = bytes; left > 0; left -= buffer.length) {
                lease.checkNotCancelled();
                int length = (int) Math.min(left, buffer.length);
                ByteStreams.readFully(content, buffer, 0, length);
                out.write(buffer, 0, length);
            }
            return copy;
        } catch (IOException broken) {
            throw RetryableException.create(broken.toString(), broken);
        }
    }

    @Override
    public List<Path> read(List<Entry> files) {
        try {
            return Transfers.map(files, this::read);
        } finally {
            // The SDK wraps what is thrown during a download.
            lease.checkNotCancelled();
        }
    }

    @Override
    public void write(String key, Path source) {
        new S3Upload(requests, inBucket(key), lease::checkNotCancelled).send(source);
    }

    @Override
    public void write(Map<String, Path> sources) {
        Transfers.map(List.copyOf(sources.entrySet()), file -> {
            write(file.getKey(), file.getValue());
            return file;
        });
    }

    @Override
    public boolean create(String key, Path source) {
        S3Place file = inBucket(key);
        return requests.sendUnless(
                        Set.of(409, 412),
                        "write",
                        file,
                        s3 -> s3.putObject(
                                put -> put.bucket(file.bucket())
                                        .key(file.key())
                                        .ifNoneMatch("*")
                                        .overrideConfiguration(
                                                requests.sending(source.toFile().length())),
                                source))
                .isPresent();
    }

    @Override
    public void delete(Collection<String> keys) {
        delete(root, keys);
    }

    static void copy(S3Place root, Map<String, String> sources, Runnable checkNotCancelled) {
        S3Requests requests = new S3Requests(root.connection());
        Transfers.map(List.copyOf(sources.entrySet()), pair -> {
            checkNotCancelled.run();
            S3Place from = root.resolve(pair.getValue());
            S3Place to = root.resolve(pair.getKey());
            return requests.send(
                    "write",
                    to,
                    s3 -> s3.copyObject(copy -> copy.sourceBucket(from.bucket())
                            .sourceKey(from.key())
                            .destinationBucket(to.bucket())
                            .destinationKey(to.key())));
        });
    }

    static void delete(S3Place root, Collection<String> keys) {
        S3Requests requests = new S3Requests(root.connection());
        List<S3Place> files = keys.stream().map(root::resolve).toList();
        abortUploads(requests, files);
        Transfers.map(files, file -> {
            try {
                return requests.sendUnless(
                        Set.of(404),
                        "delete",
                        file,
                        s3 -> s3.deleteObject(
                                delete -> delete.bucket(file.bucket()).key(file.key())));
            } catch (TarnException refused) {
                // Keys that could not write a file cannot delete it either, and need not.
                if (requests.sendUnless(
                                Set.of(404),
                                "delete",
                                file,
                                s3 -> s3.headObject(
                                        head -> head.bucket(file.bucket()).key(file.key())))
                        .isPresent()) {
                    throw refused;
                }
                return Optional.empty();
            }
        });
    }

    /** A process that died has not aborted its own. Keys that may not list uploads leave those to the bucket's rules. */
    private static void abortUploads(S3Requests requests, List<S3Place> files) {
        Map<String, List<S3Place>> byBucket = files.stream().collect(Collectors.groupingBy(S3Place::bucket));
        byBucket.forEach((bucket, members) -> {
            Map<String, S3Place> byKey = new HashMap<>();
            members.forEach(file -> byKey.put(file.key(), file));
            String prefix =
                    byKey.keySet().stream().reduce(Strings::commonPrefix).orElseThrow();
            List<MultipartUpload> open = requests.sendUnless(
                            Set.of(403, 404, 501),
                            "list the uploads of",
                            members.get(0),
                            s3 -> s3
                                    .listMultipartUploadsPaginator(
                                            list -> list.bucket(bucket).prefix(prefix))
                                    .uploads()
                                    .stream()
                                    .toList())
                    .orElse(List.of());
            for (MultipartUpload upload : open) {
                S3Place file = byKey.get(upload.key());
                if (file != null) {
                    new S3Upload(requests, file, () -> {}).abort(upload.uploadId());
                }
            }
        });
    }

    private S3Place inBucket(String key) {
        S3Place place = root.resolve(key);
        if (place.path().isEmpty()) {
            throw new TarnException(ErrorCode.INVALID_ARGUMENT, "The path names no bucket", "Start it with one.");
        }
        return place;
    }
}
