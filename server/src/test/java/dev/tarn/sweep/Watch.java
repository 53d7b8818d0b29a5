package dev.tarn.sweep;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import dev.tarn.scenario.S3Server;
import dev.tarn.sweep.DiskModel.Loss;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Follows one process from its start: it keeps the disk's model, and puts the steps of a write to a judge. */
final class Watch implements AutoCloseable {
    private static final Set<String> S3_CHANGES = Set.of("putBlob", "removeBlob");

    private final Rig rig;
    private final Predicate<Step> losesSync;
    private final DiskModel disk;
    private final Multiset<String> seen = HashMultiset.create();
    private final Map<Thread, String> lastCall = new HashMap<>();
    private Map<String, byte[]> objects = Map.of();
    private Predicate<Step> fails;

    /** @param losesSync the syncs that do nothing, as if the product lacked them */
    Watch(Rig rig, Predicate<Step> losesSync) {
        this.rig = rig;
        this.losesSync = losesSync;
        this.disk = new DiskModel(rig.root());
        SystemCalls.tell(this::allows);
        rig.observeBucket((operation, request) -> {
            if (S3_CHANGES.contains(operation)
                    && !SystemCalls.alone(() -> allows(operation, rig.root().resolve("bucket")))) {
                // The client does not send this one again.
                throw S3Server.refusal(403, "AccessDenied");
            }
        });
    }

    /** Runs the work, each of whose steps fails if the judge says so. Gives the work's failure. */
    Optional<RuntimeException> during(Runnable work, Predicate<Step> judge) {
        judge(judge);
        try {
            work.run();
            return Optional.empty();
        } catch (RuntimeException failure) {
            return Optional.of(failure);
        } finally {
            judge(null);
        }
    }

    /** What a crash would leave now. An object in S3 is durable once it is written. */
    Map<Loss, Image> images() {
        return SystemCalls.alone(this::imagesAtRest);
    }

    private synchronized Map<Loss, Image> imagesAtRest() {
        disk.look();
        Map<String, byte[]> before = objects;
        objects = new HashMap<>(rig.objects());
        objects.replaceAll((key, bytes) -> Arrays.equals(bytes, before.get(key)) ? before.get(key) : bytes);
        return Maps.toMap(List.of(Loss.values()), loss -> new Image(disk.files(loss), objects));
    }

    @Override
    public void close() {
        SystemCalls.tell((call, path) -> true);
        rig.observeBucket((operation, request) -> {});
    }

    private synchronized void judge(Predicate<Step> next) {
        fails = next;
        seen.clear();
        lastCall.clear();
    }

    private synchronized boolean allows(String call, Path path) {
        String place = Step.generalised(rig.root().relativize(path).toString());
        boolean goesOn = (call + path).equals(lastCall.put(Thread.currentThread(), call + path))
                && (call.equals("write") || (call.equals("open") && place.endsWith(".parquet")));
        if (goesOn || place.endsWith("-shm")) {
            return true;
        }
        Step step = new Step(call, place, seen.add(call + place, 1) + 1);
        if (fails != null && fails.test(step)) {
            lastCall.remove(Thread.currentThread());
            return false;
        }
        if (call.equals("sync") || !Files.exists(path)) {
            disk.look();
        }
        if (call.equals("sync") && !losesSync.test(step)) {
            disk.sync(path);
        }
        return true;
    }
}
