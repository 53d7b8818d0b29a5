package dev.tarn.spark.connect;

import dev.tarn.session.spark.SparkAddress;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One client for each server that has been used. */
public final class SparkClients implements AutoCloseable {
    private final Map<SparkAddress, SparkClient> clients = new ConcurrentHashMap<>();

    public static SparkAddress addressOf(String url) {
        if (url.isEmpty()) {
            throw new TarnException(
                    ErrorCode.SPARK,
                    "The engine is spark, but spark_url is not set",
                    "Have an administrator run SET GLOBAL spark_url = 'sc://host:port', or SET engine = 'local'.");
        }
        return SparkAddress.parse(url);
    }

    public SparkClient of(String url) {
        return clients.computeIfAbsent(addressOf(url), SparkClient::new);
    }

    @Override
    public void close() {
        clients.values().forEach(SparkClient::close);
    }
}
