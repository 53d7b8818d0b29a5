package dev.tarn.query.hot;

import com.google.common.collect.Range;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.DeletedRows;
import dev.tarn.engine.EngineConnection;
import dev.tarn.query.scan.Address;
import dev.tarn.query.scan.LiveRows;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Conditions on a copy's rows. */
final class CopySql {
    static final String SLOT = "slot";
    static final String POSITION = Address.POSITION.physicalName();

    private static final int MOST_RANGES = 8;

    private CopySql() {}

    /**
     * The rows in these slots, of which there is at least one. The upper bound also keeps out what is added later. It
     * costs nothing until then, as the engine drops a condition that its statistics prove.
     */
    static String inSlots(Holdings holdings, BitSet slots) {
        List<Range<Integer>> ranges = holdings.rangesOf(slots);
        String span = between(ranges.get(0).span(ranges.get(ranges.size() - 1)));
        if (ranges.size() == 1) {
            return span;
        }
        return span + " AND "
                + (ranges.size() <= MOST_RANGES
                        ? ranges.stream().map(CopySql::between).collect(Collectors.joining(" OR ", "(", ")"))
                        : slots.stream()
                                .mapToObj(Integer::toString)
                                .collect(Collectors.joining(", ", SLOT + " IN (", ")")));
    }

    /** The rows that are not deleted from these files, by slot. Rows of other slots pass. */
    static String live(Map<Integer, DataFile> files, EngineConnection engine) {
        return new LiveRows(slot -> files.containsKey(slot) ? files.get(slot).deleted() : DeletedRows.NONE)
                .condition(SLOT, POSITION, engine);
    }

    private static String between(Range<Integer> slots) {
        return SLOT + " BETWEEN " + slots.lowerEndpoint() + " AND " + slots.upperEndpoint();
    }
}
