package dev.tarn.lake;

import dev.tarn.formats.ExportCluster;
import org.jspecify.annotations.Nullable;
import dev.tarn.formats.RowSource;

/**
 * The query of a CTAS.
 *
 * @param cluster null if the engine computes and writes the rows
 */
public record ExportQuery(RowSource rows, @Nullable ExportCluster cluster) {}
