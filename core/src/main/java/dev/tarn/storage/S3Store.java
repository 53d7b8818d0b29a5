package dev.tarn.storage;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.core.sync.ResponseTransformer;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A backend or a resource that is a prefix in S3. There are no folders, and an object is durable once it is written. */
final class S3Store implements Store {
    private final S3Place root;
    private final Supplier<S3Requests> requests;

    S3Store(S3Place root) {
        this.root = root;
        this.requests = Suppliers.memoize(() -> new S3Requests(root.connection()));
    }

    @Override
    public String address(String path) {
        return root.resolve(path).location();
    }

    @Override
    public Optional<Path> localPath(String path) {
        return Optional.empty();
    }

    @Override
    public void createFolder(String path) {}

    @Override
    public void persist(List<String> paths) {}

    @Override
    public void put(Map<String, Path> sources) {
        Transfers.map(List.copyOf(sources.entrySet()), source -> {
            new S3Upload(requests.get(), root.resolve(source.getKey()), () -> {}).send(source.getValue());
            return source;
        });
    }

    @Override
    public void get(String path, Path target) throws IOException {
        S3Place file = root.resolve(path);
        Files.deleteIfExists(target);
        if (requests.get()
                .sendUnless(
                        Set.of(404),
                        "read",
                        file,
                        s3 -> s3.getObject(request(file), ResponseTransformer.toFile(target)))
                .isEmpty()) {
            throw new NoSuchFileException(file.location());
        }
    }

    @Override
    public void write(String path, byte[] content) {
        S3Place file = root.resolve(path);
        requests.get()
                .send(
                        "write",
                        file,
                        s3 -> s3.putObject(
                                put -> put.bucket(file.bucket()).key(file.key()), RequestBody.fromBytes(content)));
    }

    @Override
    public Optional<byte[]> read(String path) {
        S3Place file = root.resolve(path);
        return requests.get()
                .sendUnless(
                        Set.of(404),
                        "read",
                        file,
                        s3 -> s3.getObjectAsBytes(request(file)).asByteArray());
    }

    @Override
    public List<String> list(String folder) {
        S3Place place = root.resolve(folder);

        return requests.get()
                .send(
                        "list",
                        place,
                        s3 -> s3.listObjectsV2Paginator(S3Files.below(place).build()).contents().stream()
                                .map(S3Object::key)
                                .filter(key -> !key.endsWith("/"))
                                .map(key -> Keys.below(root.key(), key))
                                .sorted()
                                .toList());
    }

    @Override
    public List<String> names(String folder) {
        return S3Files.children(requests.get(), root.resolve(folder), Integer.MAX_VALUE).stream()
                .map(LakeFiles.Child::name)
                .sorted()
                .toList();
    }

    @Override
    public void delete(Collection<String> paths) {
        Transfers.map(List.copyOf(paths), path -> {
            delete(root.resolve(path));
            return path;
        });
    }

    private void delete(S3Place file) {
        requests.get()
                .sendUnless(
                        Set.of(404),
                        "delete",
                        file,
                        s3 -> s3.deleteObject(
                                delete -> delete.bucket(file.bucket()).key(file.key())));
    }

    @Override
    public void deleteFolder(String path) {
        delete(list(path));
    }

    @Override
    public void deleteEmptyFolders(String path) {}

    @Override
    public Optional<Space> space() {
        return Optional.empty();
    }

    private static GetObjectRequest request(S3Place file) {
        return GetObjectRequest.builder().bucket(file.bucket()).key(file.key()).build();
    }
}
