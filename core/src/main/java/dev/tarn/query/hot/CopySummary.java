package dev.tarn.query.hot;

import dev.tarn.catalog.Table;
import java.util.List;

/**
 * What a process has copied of an index.
 *
 * @param kind "columns" for scans, or "rows" for look-ups
 * @param behind whether it is being built or brought up to date, or soon will be
 */
public record CopySummary(
        Table index, String kind, List<String> columns, long rows, long bytes, boolean pinned, boolean behind) {}
