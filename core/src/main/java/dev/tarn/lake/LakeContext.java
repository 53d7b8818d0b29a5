package dev.tarn.lake;

import dev.tarn.engine.EngineConnection;
import dev.tarn.storage.FileCache;
import java.time.ZoneId;

/**
 * What one statement brings to the lake.
 *
 * @param zone the session's, in which moments with a zone are shown
 * @param lease keeps the local copies of remote files until the statement's rows have been read
 */
public record LakeContext(EngineConnection engine, ZoneId zone, FileCache.Lease lease) {}
