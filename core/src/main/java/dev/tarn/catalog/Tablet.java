package dev.tarn.catalog;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** One bucket of a partition, and where its copies are. */
public record Tablet(long id, long partitionId, int bucket, List<Replica> replicas) {
    public record Replica(long id, long backendId) {}

    public Tablet {
        replicas = List.copyOf(replicas);
    }

    public static int majorityOf(int replicas) {
        return replicas / 2 + 1;
    }

    public Set<Long> backends() {
        return replicas.stream().map(Replica::backendId).collect(Collectors.toSet());
    }
}
