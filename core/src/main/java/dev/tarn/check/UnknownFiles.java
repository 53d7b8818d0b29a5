package dev.tarn.check;

import com.google.common.primitives.Longs;
import dev.tarn.catalog.Audit;
import dev.tarn.catalog.Layout;
import dev.tarn.storage.Disk;
import dev.tarn.storage.OwnFiles;
import dev.tarn.storage.Site;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Finds what lies on a backend that Tarn did not write, or has no record of. */
record UnknownFiles(Site site, Audit audit) {
    private static final Set<String> AT_ROOT = Set.of(Site.MARKER, OwnFiles.DATA, OwnFiles.CATALOG_COPY, "lost+found");

    /** What a write puts in its folder. Listed or not, it goes with that. */
    private static final Pattern WRITTEN = Pattern.compile(".*\\p{XDigit}{12}\\.parquet(\\.part)?");

    void find(Consumer<Finding> sink) {
        Consumer<String> unknown = path ->
                sink.accept(new Finding(Problem.UNKNOWN_FILE, site.store().address(path)));
        try {
            site.store().names("").stream()
                    .filter(name -> !AT_ROOT.contains(name))
                    .forEach(unknown);
            for (String name : site.store().names(OwnFiles.DATA)) {
                String path = OwnFiles.DATA + "/" + name;
                Long table = Longs.tryParse(name);
                if (table != null) {
                    inTable(table).forEach(unknown);
                } else if (!Site.isProbe(path)) {
                    unknown.accept(path);
                }
            }
        } catch (IOException failure) {
            sink.accept(new Finding(
                    Problem.BACKEND, Disk.failure("list the " + site, failure).reason()));
        }
    }

    /** A folder is registered before its first file and until after its last, so two listings enclose that question. */
    private List<String> inTable(long id) throws IOException {
        List<String> paths = new ArrayList<>(site.store().list(Layout.table(id)));
        Map<String, Boolean> folders = audit.folders(id);
        paths.removeIf(path -> Layout.isManifest(path)
                || Layout.folderOf(path)
                        .map(folders::get)
                        .filter(committed -> !committed || WRITTEN.matcher(path).matches())
                        .isPresent());
        if (!paths.isEmpty()) {
            paths.retainAll(Set.copyOf(site.store().list(Layout.table(id))));
        }
        return paths;
    }
}
