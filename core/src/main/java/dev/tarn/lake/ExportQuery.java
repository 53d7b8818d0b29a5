package dev.tarn.lake;

import dev.tarn.formats.ExportCluster;
import dev.tarn.formats.RowSource;
import org.jspecify.annotations.Nullable;

/**
 * The query of a CTAS.
 *
 * @param cluster null if the engine computes and writes the rows
 */
public record ExportQuery(RowSource rows, @Nullable ExportCluster cluster) {}
