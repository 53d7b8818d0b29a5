package dev.tarn.schema;

import static dev.tarn.schema.KnownProperties.DYNAMIC_BUCKETS;
import static dev.tarn.schema.KnownProperties.DYNAMIC_ENABLE;
import static dev.tarn.schema.KnownProperties.DYNAMIC_END;
import static dev.tarn.schema.KnownProperties.DYNAMIC_HISTORY;
import static dev.tarn.schema.KnownProperties.DYNAMIC_HISTORY_COUNT;
import static dev.tarn.schema.KnownProperties.DYNAMIC_MONTH_START;
import static dev.tarn.schema.KnownProperties.DYNAMIC_PREFIX;
import static dev.tarn.schema.KnownProperties.DYNAMIC_RESERVED;
import static dev.tarn.schema.KnownProperties.DYNAMIC_START;
import static dev.tarn.schema.KnownProperties.DYNAMIC_UNIT;
import static dev.tarn.schema.KnownProperties.DYNAMIC_WEEK_START;
import static dev.tarn.schema.KnownProperties.DYNAMIC_ZONE;

import dev.tarn.schema.PartitionBounds.Range;
import dev.tarn.types.DataType;
import dev.tarn.types.DateText;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ranges that a table's {@code dynamic_partition.*} properties call for at one moment. */
public final class DynamicPartitions {
    private static final Pattern RESERVED = Pattern.compile("\\[([^\\[\\],]+),([^\\[\\],]+)]");
    // Even in hours this lies before the year 0, and even in years it does not overflow.
    private static final long EARLIEST_OFFSET = -100_000_000;

    private final TableDefinition table;
    private final Map<String, String> properties;
    private final DataType type;
    private final CalendarUnit unit;
    private final LocalDateTime current;

    private DynamicPartitions(TableDefinition table, Instant now) {
        this.table = table;
        this.properties = table.properties();
        this.type = table.partitionColumns().get(0).type();
        this.unit = CalendarUnit.named(DYNAMIC_UNIT.valueIn(properties)).orElseThrow();
        this.current = startOfPeriod(LocalDateTime.ofInstant(now, DYNAMIC_ZONE.valueIn(properties)));
    }

    /** Empty unless the table has dynamic partitions, and they are enabled. */
    public static Optional<DynamicPartitions> of(TableDefinition table, Instant now) {
        return isEnabled(table) ? Optional.of(new DynamicPartitions(table, now)) : Optional.empty();
    }

    public static boolean isEnabled(TableDefinition table) {
        return table.properties().containsKey(DYNAMIC_UNIT.name()) && DYNAMIC_ENABLE.valueIn(table.properties());
    }

    /** The partitions to make. As in Doris, one whose range or name is partly taken is left out. */
    public List<PartitionDefinition> missing(List<PartitionDefinition> existing, IntSupplier bucketsUnlessStated) {
        PartitionSpace space = new PartitionSpace(table.partitionColumns());
        Set<String> names = new HashSet<>();
        for (PartitionDefinition partition : existing) {
            names.add(Names.fold(partition.name()));
            if (!partition.isTemporary()) {
                space.take(new Word(partition.name(), new Position(1, 1)), partition.bounds());
            }
        }
        List<PartitionDefinition> missing = new ArrayList<>();
        for (long offset = -historyCount(properties); offset <= DYNAMIC_END.valueIn(properties); offset++) {
            LocalDateTime start = unit.plus(current, offset);
            Range range = new Range(RangeBound.at(start, type), RangeBound.at(unit.plus(start, 1), type));
            if (space.isFree(range) && names.add(Names.fold(name(start)))) {
                missing.add(new PartitionDefinition(
                        name(start), range, buckets(bucketsUnlessStated), propertiesFrom(start)));
            }
        }
        return missing;
    }

    public int buckets(IntSupplier unlessStated) {
        int stated = DYNAMIC_BUCKETS.valueIn(properties).intValue();
        return stated > 0 ? stated : unlessStated.getAsInt();
    }

    /** The properties that all the new partitions share. */
    public Map<String, String> inherited() {
        Map<String, String> shared = Tiers.inherited(properties);
        for (String name : Tiers.INHERITED) {
            shared.compute(name, (same, ofTable) -> properties.getOrDefault(KnownProperties.DYNAMIC + name, ofTable));
        }
        return shared;
    }

    /** Whether the partition lies wholly before {@code start} and touches no reserved period. */
    public boolean hasExpired(PartitionDefinition partition) {
        LocalDateTime first = unit.plus(current, Math.max(DYNAMIC_START.valueIn(properties), EARLIEST_OFFSET));
        if (partition.isTemporary() || first.getYear() < 0 || !(partition.bounds() instanceof Range range)) {
            return false;
        }
        return range.upper().compareTo(RangeBound.at(first, type)) <= 0
                && DYNAMIC_RESERVED.valueIn(properties).stream()
                        .noneMatch(kept -> range.lower().compareTo(RangeBound.at(kept.get(1), type)) <= 0
                                && RangeBound.at(kept.get(0), type).compareTo(range.upper()) < 0);
    }

    /** How many periods before the current one get partitions. */
    static long historyCount(Map<String, String> properties) {
        long count = DYNAMIC_HISTORY_COUNT.valueIn(properties);
        long sinceStart = -DYNAMIC_START.valueIn(properties);
        return !DYNAMIC_HISTORY.valueIn(properties) ? 0 : count < 0 ? sinceStart : Math.min(count, sinceStart);
    }

    /** Reads {@code [2025-01-01,2025-01-31],…} into pairs of first and last moments. */
    static List<List<LocalDateTime>> reservedPeriods(String text) {
        List<List<LocalDateTime>> periods = new ArrayList<>();
        boolean valid = Names.same(text.strip(), "null")
                || RESERVED.matcher(text).replaceAll("").matches("[\\s,]*");
        for (Matcher period = RESERVED.matcher(text); valid && period.find(); ) {
            LocalDateTime first = DateText.parse(period.group(1), ZoneOffset.UTC);
            LocalDateTime last = DateText.parse(period.group(2), ZoneOffset.UTC);
            if (first == null || last == null || first.isAfter(last)) {
                valid = false;
            } else {
                periods.add(List.of(first, last));
            }
        }
        if (!valid) {
            throw new TarnException(
                    ErrorCode.INVALID_PROPERTY,
                    "it is not a list of periods",
                    "Write [2025-01-01,2025-01-31],[…], each with its start first.");
        }
        return periods;
    }

    /** Every process must cut the periods alike, so the session's zone is stored if none is stated. */
    static void stampZone(Map<String, String> properties, ZoneId zone) {
        if (properties.containsKey(DYNAMIC_UNIT.name())) {
            properties.putIfAbsent(DYNAMIC_ZONE.name(), zone.getId());
        }
    }

    static ZoneId zone(String text) {
        try {
            return DateText.zone(text.strip());
        } catch (DateTimeException unknown) {
            throw new TarnException(
                            ErrorCode.INVALID_PROPERTY,
                            "it is not a time zone",
                            "Give a name like Europe/Oslo, or +08:00.")
                    .because(unknown);
        }
    }

    private LocalDateTime startOfPeriod(LocalDateTime now) {
        if (unit == CalendarUnit.WEEK) {
            DayOfWeek first =
                    DayOfWeek.of(DYNAMIC_WEEK_START.valueIn(properties).intValue());
            return CalendarUnit.DAY.startOf(now).with(TemporalAdjusters.previousOrSame(first));
        }
        long days = unit == CalendarUnit.MONTH ? DYNAMIC_MONTH_START.valueIn(properties) - 1 : 0;
        return unit.startOf(now.minusDays(days)).plusDays(days);
    }

    private String name(LocalDateTime start) {
        return DYNAMIC_PREFIX.valueIn(properties)
                + PeriodUnit.valueOf(unit.name()).suffix(start);
    }

    private Map<String, String> propertiesFrom(LocalDateTime start) {
        Map<String, String> own = inherited();
        ZoneId zone = DYNAMIC_ZONE.valueIn(properties);
        long hot = KnownProperties.DYNAMIC_HOT.valueIn(properties);
        if (hot > 0 && KnownProperties.DYNAMIC_MEDIUM.valueIn(properties) == Medium.HDD) {
            own.put(Tiers.MEDIUM.name(), Medium.SSD.name());
            own.put(Tiers.COOLDOWN_TIME.name(), Tiers.text(unit.plus(start, hot).atZone(zone)));
        }
        if (!KnownProperties.DYNAMIC_POLICY.valueIn(properties).isEmpty()) {
            own.put(
                    Tiers.BASE_TIME.name(),
                    Long.toString(Math.max(0, start.atZone(zone).toInstant().toEpochMilli())));
        }
        return own;
    }
}
