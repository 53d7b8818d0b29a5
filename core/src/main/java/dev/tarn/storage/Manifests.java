package dev.tarn.storage;

import dev.tarn.types.TarnException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;

/** The create-replica tasks of one commit: each backend writes a file that lists its new replicas, all at once. */
public final class Manifests {
    private final String path;
    private final SiteTasks tasks;

    Manifests(String path, Map<Site, String> texts, Executor threads) {
        this.path = path;
        Map<Site, Site.Operation> writes = new LinkedHashMap<>();
        texts.forEach((site, text) ->
                writes.put(site, store -> store.write(path, text.getBytes(StandardCharsets.UTF_8))));
        tasks = new SiteTasks("create its replicas", writes, threads);
    }

    /** The backends that failed, or did not answer in time. */
    public Map<Site, TarnException> await(Duration limit) {
        return tasks.await(limit);
    }

    /** Takes the files back, with their folder if that leaves it empty. */
    public void undo() {
        tasks.afterEach(site -> {
            try {
                site.change("take back its replicas", store -> store.delete(List.of(path, Keys.parent(path))));
            } catch (TarnException stillFailing) {
                // The statement reports the first failure. What a backend cannot delete, it has seldom written.
            }
        });
    }
}
