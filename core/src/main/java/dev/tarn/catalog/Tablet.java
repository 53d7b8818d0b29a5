package dev.tarn.catalog;

import java.util.List;

/** One bucket of a partition, and where its copies are. */
public record Tablet(long id, long partitionId, int bucket, List<Replica> replicas) {
    public record Replica(long id, long backendId) {}

    public Tablet {
        replicas = List.copyOf(replicas);
    }
}
