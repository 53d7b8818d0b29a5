package dev.tarn.spark;

import dev.tarn.session.spark.SparkEngine;
import dev.tarn.session.spark.SparkJob;
import dev.tarn.session.spark.SparkWrite;
import dev.tarn.spark.connect.SparkClient;
import dev.tarn.spark.connect.SparkClients;
import dev.tarn.spark.sql.SparkQuery;
import dev.tarn.spark.write.ConnectWrite;
import dev.tarn.types.Rows;
import java.util.ArrayList;
import java.util.List;

/** Runs statements on Spark Connect servers. */
public final class ConnectEngine implements SparkEngine {
    private final SparkClients clients = new SparkClients();

    @Override
    public Rows select(SparkJob job) {
        SparkClient client = clients.of(job.url());
        return new ClientRows(
                client.query(SparkQuery.of(job), job.fields(), job), job.call().zone());
    }

    @Override
    public SparkWrite write(SparkJob job) {
        return new ConnectWrite(job, clients.of(job.url()));
    }

    @Override
    public List<String> explain(SparkJob job) {
        List<String> lines = new ArrayList<>(List.of("SPARK " + SparkClients.addressOf(job.url())));
        lines.addAll(SparkQuery.explain(job));
        return lines;
    }

    @Override
    public void close() {
        clients.close();
    }
}
