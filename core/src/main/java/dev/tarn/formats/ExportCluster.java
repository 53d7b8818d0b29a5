package dev.tarn.formats;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Other machines that compute the rows of one export and write its files. */
public interface ExportCluster {
    /** @param partition as in {@link Export.File} */
    record Delivered(String name, long bytes, long rows, List<Optional<String>> partition) {}

    /**
     * Gives at least one file, in the order of their rows. The folder may hold others, from attempts that failed.
     *
     * @param oneWriter whether one task must write all rows
     * @param folder the path or URL of one that is marked as a {@link SharedFolder} is
     * @param report reads the report that the machines leave there
     */
    List<Delivered> write(Export export, boolean oneWriter, String folder, Supplier<byte[]> report);
}
