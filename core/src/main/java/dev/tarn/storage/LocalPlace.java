package dev.tarn.storage;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A directory of this machine, by its real path. */
public record LocalPlace(Path path) implements LakePlace {
    public LocalPlace {
        path = new ConfinedDirectory(path).root();
    }

    @Override
    public Map<String, String> properties() {
        return Map.of(PATH, location());
    }

    @Override
    public LocalPlace resolve(String key) {
        return new LocalPlace(new ConfinedDirectory(path).resolve(List.of(key)));
    }

    @Override
    public String location() {
        return path.toString();
    }

    @Override
    public String identity(String location) {
        return location;
    }

    @Override
    public Optional<String> keyOf(String location) {
        String plain = location.replaceFirst("^file:/+", "/");
        if (!plain.startsWith("/") || plain.indexOf(0) >= 0) {
            return Optional.empty();
        }
        Path real = new LocalPlace(Path.of(plain)).path();
        return real.startsWith(path) ? Optional.of(path.relativize(real).toString()) : Optional.empty();
    }

    /** Where to work on files for this place: the nearest folder that exists, so that a failure leaves no empty one. */
    public Path workParent(boolean outside) {
        return Disk.nearestExisting(outside ? Disk.parent(path) : path);
    }

    public void deleteIfEmpty() {
        if (Files.isDirectory(path)) {
            path.toFile().delete();
        }
    }

    @Override
    public LakeFiles open(FileCache.Lease lease) {
        return new LocalFiles(path);
    }

    @Override
    public void delete(Collection<String> keys) {
        new LocalFiles(path).delete(keys);
    }
}
