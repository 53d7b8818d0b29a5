package dev.tarn.types;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A t-digest: weighted means of neighbouring numbers, which are small near both ends. The means are FLOATs, as Doris's. */
public final class Digest {
    /** How many centroids may wait to be merged, and how many may remain, for each unit of compression. */
    private static final int WAITING = 8;

    private static final int MERGED = 2;

    private record Centroid(float mean, double weight) {}

    private final float compression;
    private List<Centroid> centroids = new ArrayList<>();
    private boolean merged = true;
    private float least = Float.POSITIVE_INFINITY;
    private float greatest = Float.NEGATIVE_INFINITY;

    public Digest(float compression) {
        this.compression = compression;
    }

    public void add(float number, double weight) {
        if (Float.isNaN(number) || !(weight > 0)) {
            return;
        }
        centroids.add(new Centroid(number, weight));
        least = Math.min(least, number);
        greatest = Math.max(greatest, number);
        merged = false;
        if (centroids.size() > (WAITING + MERGED) * compression) {
            merge();
        }
    }

    /** The number at a fraction from 0 to 1. Each mean stands at the middle of its weight. NaN if there are none. */
    public float at(float fraction) {
        merge();
        float wanted = fraction * (float) total();
        float mean = least;
        float place = 0;
        double passed = 0;
        for (Centroid next : centroids) {
            float middle = (float) (passed + next.weight() / 2);
            if (wanted <= middle) {
                float between = (mean * (middle - wanted) + next.mean() * (wanted - place)) / (middle - place);
                return Float.isNaN(between) ? mean : Math.max(mean, Math.min(between, next.mean()));
            }
            mean = next.mean();
            place = middle;
            passed += next.weight();
        }
        return centroids.isEmpty() ? Float.NaN : greatest;
    }

    /** The bytes that {@link #write} takes. */
    int size() {
        merge();
        return 2 * Long.BYTES + (10 + 3 * centroids.size()) * Float.BYTES;
    }

    /** In Doris's layout, which has room for what that keeps between merges. */
    ByteBuffer write(ByteBuffer out) {
        out.putInt(size()).putFloat(compression).putFloat(least).putFloat(greatest);
        out.putLong((long) (MERGED * compression)).putLong((long) (WAITING * compression));
        out.putFloat((float) total()).putFloat(0).putInt(centroids.size());
        centroids.forEach(centroid -> out.putFloat(centroid.mean()).putFloat((float) centroid.weight()));
        out.putInt(0).putInt(centroids.size() + 1);
        double passed = 0;
        for (Centroid centroid : centroids) {
            out.putFloat((float) (passed + centroid.weight() / 2));
            passed += centroid.weight();
        }
        return out.putFloat((float) passed);
    }

    void include(ByteBuffer in) {
        skip(in, Integer.BYTES + Float.BYTES);
        float low = in.getFloat();
        float high = in.getFloat();
        // Doris notes the ends only when it merges, and until then they are the wrong way round.
        if (low <= high) {
            least = Math.min(least, low);
            greatest = Math.max(greatest, high);
        }
        skip(in, 2 * Long.BYTES + 2 * Float.BYTES);
        for (int list = 0; list < 2; list++) {
            for (int left = in.getInt(); left > 0; left--) {
                add(in.getFloat(), in.getFloat());
            }
        }
        skip(in, in.getInt() * Float.BYTES);
    }

    private static void skip(ByteBuffer in, int bytes) {
        in.position(in.position() + bytes);
    }

    private double total() {
        return centroids.stream().mapToDouble(Centroid::weight).sum();
    }

    private void merge() {
        if (merged) {
            return;
        }
        centroids.sort(Comparator.comparingDouble(Centroid::mean));
        double total = total();
        List<Centroid> fewer = new ArrayList<>();
        double passed = 0;
        double limit = 0;
        for (Centroid next : centroids) {
            if (passed + next.weight() <= limit) {
                Centroid last = fewer.remove(fewer.size() - 1);
                double weight = last.weight() + next.weight();
                fewer.add(new Centroid(
                        (float) ((last.mean() * last.weight() + next.mean() * next.weight()) / weight), weight));
            } else {
                limit = total * oneStepFrom(passed / total);
                fewer.add(next);
            }
            passed += next.weight();
        }
        centroids = fewer;
        merged = true;
    }

    /** The fraction up to which a centroid that starts at this one may grow. */
    private double oneStepFrom(double fraction) {
        double angle = Math.asin(Math.min(2 * fraction - 1, 1)) + Math.PI / compression;
        return (Math.sin(Math.min(angle, Math.PI / 2)) + 1) / 2;
    }
}
