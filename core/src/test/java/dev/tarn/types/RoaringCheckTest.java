package dev.tarn.types;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.RoaringBitmap;

class RoaringCheckTest {
    @Test
    void agreesWithTheLibraryOnDamagedBitmaps() {
        RoaringBitmap whole = RoaringBitmap.bitmapOf(1, 5, 9, 300);
        whole.add(70_000L, 71_000L);
        whole.add(72_000L, 73_000L);
        for (int value = 140_000; value < 150_000; value += 2) {
            whole.add(value);
        }
        whole.runOptimize();
        Random random = new Random(1);
        int unsound = 0;

        for (int attempt = 0; attempt < 1000; attempt++) {
            ByteBuffer bytes = ByteBuffer.allocate(whole.serializedSizeInBytes());
            whole.serialize(bytes);
            bytes.put(5 + random.nextInt(40), (byte) random.nextInt()).rewind();
            RoaringBitmap read = new RoaringBitmap();
            try {
                read.deserialize(bytes);
            } catch (IOException | RuntimeException unreadable) {
                continue;
            }
            assertThat(RoaringCheck.isSound(read)).isEqualTo(read.validate());
            unsound += read.validate() ? 0 : 1;
        }

        assertThat(RoaringCheck.isSound(whole)).isTrue();
        assertThat(unsound).isGreaterThan(100);
    }
}
