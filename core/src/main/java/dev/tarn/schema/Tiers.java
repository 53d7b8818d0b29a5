package dev.tarn.schema;

import com.google.common.collect.Maps;
import dev.tarn.types.DateText;
import dev.tarn.types.Names;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The properties that say on which medium a partition's files lie, and when they move to a colder one. */
public final class Tiers {
    private static final Pattern TIME_TO_LIVE = Pattern.compile("(?i)(\\d{1,9}) *(s|h|hours?|d|days?|w|weeks?)");
    private static final int YEAR_OF_NEVER = 9999;
    private static final DateTimeFormatter STORED_TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ssxxx");

    static final TableProperty<Medium> MEDIUM = TableProperty.any("storage_medium", Medium::parse, Medium.HDD)
            .byDefault("HDD where there is any")
            .means("`HDD` or `SSD`: the [kind of backend](backends.md#placement) that takes the replicas");
    static final TableProperty<String> COOLDOWN_TIME = TableProperty.any(
                    "storage_cooldown_time", Tiers::checkCooldown, "")
            .byDefault("Never")
            .means(
                    "When a partition [moves from SSD to HDD](backends.md#from-ssd-to-hdd): a time, or a time to live such as `7d`");
    static final TableProperty<Long> BASE_TIME = TableProperty.any(
                    "data_base_time_ms", PropertyParsers.integer(0, 253_402_300_799_999L), 0L)
            .byDefault("When the data came")
            .means("The moment, in milliseconds since 1970, from which a time to live is counted");
    static final TableProperty<String> POLICY = TableProperty.any("storage_policy", String::strip, "")
            .means("The policy that [moves cold files to S3](backends.md#cold-data-in-s3)");

    /** A new partition takes these from its table, unless it states them. */
    static final List<String> INHERITED = Stream.of(
                    TableProperty.REPLICATION_ALLOCATION, MEDIUM, COOLDOWN_TIME, BASE_TIME, POLICY)
            .map(TableProperty::name)
            .toList();

    private Tiers() {}

    /** When a partition on SSD moves to HDD, if it ever does. */
    public static Optional<Instant> cooldown(Map<String, String> properties) {
        String text = COOLDOWN_TIME.valueIn(properties);
        if (text.isEmpty() || MEDIUM.valueIn(properties) != Medium.SSD) {
            return Optional.empty();
        }
        Optional<Duration> life = timeToLive(text);
        return life.isPresent()
                ? baseTime(properties).map(base -> base.plus(life.get()))
                : moment(text, ZoneOffset.UTC);
    }

    public static Optional<Instant> baseTime(Map<String, String> properties) {
        return properties.containsKey(BASE_TIME.name())
                ? Optional.of(Instant.ofEpochMilli(BASE_TIME.valueIn(properties)))
                : Optional.empty();
    }

    public static Optional<String> policy(Map<String, String> properties) {
        return Optional.of(POLICY.valueIn(properties)).filter(name -> !name.isEmpty());
    }

    /** Those that a table names, for itself or for its dynamic partitions. */
    public static List<String> policies(Map<String, String> table) {
        return Stream.of(POLICY, KnownProperties.DYNAMIC_POLICY)
                .map(property -> property.valueIn(table))
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** What a new partition takes from a table with these properties, in a map that the caller may change. */
    static Map<String, String> inherited(Map<String, String> table) {
        return new HashMap<>(Maps.filterKeys(table, INHERITED::contains));
    }

    /** Reads such text as {@code 12h}, {@code 7d} or {@code 2 weeks}. */
    public static Optional<Duration> timeToLive(String text) {
        Matcher parts = TIME_TO_LIVE.matcher(text.strip());
        if (!parts.matches()) {
            return Optional.empty();
        }
        long count = Long.parseLong(parts.group(1));
        return Optional.of(
                switch (Names.fold(parts.group(2)).charAt(0)) {
                    case 's' -> Duration.ofSeconds(count);
                    case 'h' -> Duration.ofHours(count);
                    case 'd' -> Duration.ofDays(count);
                    default -> Duration.ofDays(7 * count);
                });
    }

    /** A partition's properties as they are stored: a time to live on SSD starts now, unless they say when. */
    static Map<String, String> started(Map<String, String> properties, Instant now) {
        if (baseTime(properties).isPresent()
                || timeToLive(COOLDOWN_TIME.valueIn(properties)).isEmpty()) {
            return properties;
        }
        Map<String, String> stored = new HashMap<>(properties);
        stored.put(BASE_TIME.name(), Long.toString(now.toEpochMilli()));
        return stored;
    }

    /** Checks a newly stated cooldown time, and stores it with its zone, so that every process reads it alike. */
    static void stampCooldown(DeclaredProperties stated, Map<String, String> stored, ZonedDateTime now) {
        String text = stated.value(COOLDOWN_TIME);
        if (text.isEmpty() || timeToLive(text).isPresent()) {
            return;
        }
        moment(text, now.getZone()).ifPresent(time -> {
            if (MEDIUM.valueIn(stored) == Medium.SSD && !time.isAfter(now.toInstant())) {
                throw stated.invalid(COOLDOWN_TIME, "the time has passed", "Give a time in the future.");
            }
            stored.put(COOLDOWN_TIME.name(), text(time.atZone(now.getZone())));
        });
    }

    static String text(ZonedDateTime time) {
        return STORED_TIME.format(time).replace("+00:00", "");
    }

    private static Optional<Instant> moment(String text, ZoneId zone) {
        return Optional.ofNullable(DateText.parse(text, zone))
                .filter(time -> time.getYear() < YEAR_OF_NEVER)
                .map(time -> time.atZone(zone).toInstant());
    }

    private static String checkCooldown(String text) {
        if (!text.isBlank() && timeToLive(text).isEmpty() && DateText.parse(text.strip(), ZoneOffset.UTC) == null) {
            throw PropertyParsers.invalid(
                    text, "Give a time such as \"2030-01-01 00:00:00\", or a time to live such as \"7d\".");
        }
        return text.strip();
    }
}
