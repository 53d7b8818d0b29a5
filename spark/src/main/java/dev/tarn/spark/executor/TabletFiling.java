package dev.tarn.spark.executor;

import dev.tarn.write.FileOrder;
import java.util.List;

/** Writes the rows of a {@link TabletPlacer}. Each task's entry in the report is a {@link Delivery}. */
public record TabletFiling(FileOrder order) implements Filing {
    @Override
    public List<String> folders() {
        return List.copyOf(order.folders().values());
    }

    @Override
    public Task start(int task, Shelves shelves) {
        return new TabletTask(order, shelves);
    }
}
