package dev.tarn.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.scenario.S3Server;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Adds an S3 server, and the catalog {@code s3} at {@code s3://bucket/root}. */
abstract class S3TestBase extends LakeTestBase {
    S3Server s3;

    @BeforeEach
    void start() {
        s3 = new S3Server();
        lake.rows(s3.createCatalog("s3", "s3://bucket/root"));
    }

    @AfterEach
    void stop() {
        s3.close();
    }

    void assertBucketIsEmpty() {
        assertThat(s3.keys()).isEmpty();
        assertThat(s3.openUploads()).isEmpty();
    }
}
