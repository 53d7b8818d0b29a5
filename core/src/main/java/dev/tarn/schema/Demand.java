package dev.tarn.schema;

import java.time.Instant;
import java.util.Map;

/**
 * What a partition asks of its backends at one moment.
 *
 * @param binding whether only this medium will do. Otherwise it is taken first.
 */
public record Demand(ReplicaAllocation replicas, Medium medium, boolean binding) {
    /** A partition that has cooled down takes HDD where there is any, and so needs none to exist. */
    public static Demand of(Map<String, String> properties, Instant now) {
        ReplicaAllocation replicas = TableProperty.REPLICATION_ALLOCATION.valueIn(properties);
        if (Tiers.cooldown(properties).filter(time -> !time.isAfter(now)).isPresent()) {
            return new Demand(replicas, Medium.HDD, false);
        }
        return new Demand(replicas, Tiers.MEDIUM.valueIn(properties), properties.containsKey(Tiers.MEDIUM.name()));
    }

    public boolean takes(Medium offered) {
        return !binding || offered == medium;
    }

    @Override
    public String toString() {
        return replicas + (binding ? " on " + medium : "");
    }
}
