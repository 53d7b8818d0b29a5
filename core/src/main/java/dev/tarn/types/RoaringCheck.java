package dev.tarn.types;

import org.roaringbitmap.CharIterator;
import org.roaringbitmap.Container;
import org.roaringbitmap.ContainerPointer;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.RunContainer;

/** Checks a bitmap that was read from outside. The library's own check is missing in the release that Spark's executors have. */
final class RoaringCheck {
    private RoaringCheck() {}

    static boolean isSound(RoaringBitmap bitmap) {
        int lastKey = -1;
        for (ContainerPointer at = bitmap.getContainerPointer(); at.getContainer() != null; at.advance()) {
            Container values = at.getContainer();
            if (at.key() <= lastKey || !(values instanceof RunContainer runs ? areApart(runs) : rise(values))) {
                return false;
            }
            lastKey = at.key();
        }
        return true;
    }

    private static boolean areApart(RunContainer runs) {
        int end = -2;
        for (int i = 0; i < runs.numberOfRuns(); i++) {
            if (runs.getValue(i) <= end + 1) {
                return false;
            }
            end = runs.getValue(i) + runs.getLength(i);
        }
        return end >= 0 && end <= Character.MAX_VALUE;
    }

    /** And there are as many as it says. */
    private static boolean rise(Container values) {
        int last = -1;
        int count = 0;
        for (CharIterator each = values.getCharIterator(); each.hasNext(); count++) {
            int next = each.next();
            if (next <= last) {
                return false;
            }
            last = next;
        }
        return count == values.getCardinality();
    }
}
