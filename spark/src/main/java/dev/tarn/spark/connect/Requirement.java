package dev.tarn.spark.connect;

/** Something that a statement needs in its Spark session. Of those that are equal, one is installed. */
public interface Requirement {
    void install(SparkSession session);
}
