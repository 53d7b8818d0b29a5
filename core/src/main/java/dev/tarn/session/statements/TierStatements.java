package dev.tarn.session.statements;

import com.google.common.collect.Maps;
import dev.tarn.catalog.Backend;
import dev.tarn.catalog.Replicas;
import dev.tarn.catalog.Resources;
import dev.tarn.catalog.StoragePolicy;
import dev.tarn.schema.Tiers;
import dev.tarn.session.Result;
import dev.tarn.storage.S3Connection;
import dev.tarn.storage.S3Place;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.DateText;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** CREATE, ALTER, DROP and SHOW for resources and storage policies. */
final class TierStatements {
    private static final String TYPE = "type";
    private static final String BUCKET = "s3.bucket";
    private static final String ROOT = "s3.root.path";
    private static final String CHECK = "s3_validity_check";
    private static final String RESOURCE = "storage_resource";
    private static final String TTL = "cooldown_ttl";
    private static final String MOMENT = "cooldown_datetime";
    /** Doris's settings for its own client. They cannot change what is stored or read. */
    private static final List<String> TUNING = List.of("s3.connection.maximum", "s3.connection.timeout");

    private TierStatements() {}

    static Result run(Statement.ChangeTier statement, StatementContext context) {
        String name = statement.name().text();
        Resources resources = context.catalog().resources();
        Optional<Backend> resource = resource(name, context);
        Optional<StoragePolicy> policy = resources.policies().stream()
                .filter(one -> one.name().equals(name))
                .findAny();
        boolean creates = statement.verb() == Statement.ChangeTier.Verb.CREATE;
        if (creates == (statement.isPolicy() ? policy : resource).isPresent()) {
            if (statement.conditional()) {
                return Result.ok();
            }
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT,
                    "The " + (statement.isPolicy() ? "storage policy '" : "resource '") + name
                            + (creates ? "' already exists" : "' does not exist"),
                    statement.name().position(),
                    (statement.isPolicy() ? "SHOW STORAGE POLICY" : "SHOW RESOURCES") + " lists them.");
        }
        if (statement.verb() == Statement.ChangeTier.Verb.DROP) {
            StatedProperties.of(statement.properties(), List.of(), statement.position());
            if (statement.isPolicy()) {
                resources.drop(policy.orElseThrow());
            } else {
                resources.drop(resource.orElseThrow());
            }
        } else if (statement.isPolicy()) {
            resources.put(policy(statement, policy, context), !creates);
        } else if (creates) {
            createResource(statement, resources);
        } else {
            resources.modify(reconnected(resource.orElseThrow(), statement, context));
        }
        context.catalog().replicas().request();
        return Result.ok();
    }

    static Result show(Statement.ShowTiers show, StatementContext context) {
        Map<Long, Backend> resources = Maps.uniqueIndex(context.snapshot().resources(), Backend::id);
        if (show.policies()) {
            return new Listing<StoragePolicy>()
                    .text("PolicyName", StoragePolicy::name)
                    .fixed(null, "Id", "Version")
                    .fixed("STORAGE", "Type")
                    .text(
                            "StorageResource",
                            policy -> Optional.ofNullable(resources.get(policy.resourceId()))
                                    .map(Backend::resource)
                                    .orElse(null))
                    .time(
                            "CooldownDatetime",
                            StoragePolicy::moment,
                            context.now().getZone())
                    .number(
                            "CooldownTtl",
                            policy -> Optional.ofNullable(policy.timeToLive())
                                    .map(Duration::toSeconds)
                                    .orElse(-1L))
                    .show(context.catalog().resources().policies(), show.filter(), context);
        }
        Map<Long, Replicas.Usage> usage = context.catalog().replicas().usage();
        List<List<String>> rows = new ArrayList<>();
        for (Backend resource : resources.values()) {
            Map<String, String> items = new TreeMap<>(resource.properties());
            items.replaceAll((name, value) -> name.matches(".*(secret_key|session_token)") ? "******" : value);
            items.put("location", resource.location());
            items.put(
                    "used_bytes",
                    Long.toString(usage.getOrDefault(resource.id(), Replicas.Usage.NONE)
                            .bytes()));
            items.forEach((name, value) -> rows.add(List.of(String.valueOf(resource.resource()), "s3", name, value)));
        }
        return context.show(
                Stream.of("Name", "ResourceType", "Item", "Value")
                        .map(name -> new Field(name, DataType.VARCHAR))
                        .toList(),
                rows,
                show.filter());
    }

    private static void createResource(Statement.ChangeTier statement, Resources resources) {
        if (!Names.same(S3Connection.normalized(statement.properties()).getOrDefault(TYPE, ""), "s3")) {
            throw TarnException.unsupported(
                    "A resource without \"type\" = \"s3\"", statement.position(), "Resources hold cold data in S3.");
        }
        StatedProperties stated = stated(statement, TYPE, BUCKET, ROOT, CHECK);
        Map<String, String> connection = stated.connection(Map.of());
        S3Place root =
                S3Place.of(stated.require(BUCKET) + "/" + stated.find(ROOT).orElse(""), S3Connection.of(connection));
        String check = Names.fold(stated.find(CHECK).orElse("true"));
        if (!List.of("true", "false").contains(check)) {
            throw stated.invalid(CHECK, "is neither true nor false", "Give one of them.");
        }
        resources.create(statement.name().text(), root.location(), connection, check.equals("true"));
    }

    /** New keys must find the files that are there. */
    private static Backend reconnected(Backend resource, Statement.ChangeTier statement, StatementContext context) {
        Backend changed = new Backend(
                resource.id(),
                resource.location(),
                resource.tag(),
                resource.medium(),
                false,
                resource.resource(),
                stated(statement).connection(resource.properties()));
        if (context.catalog().copies().anyOn(resource.id())) {
            context.catalog()
                    .storage()
                    .site(changed.spec(context.catalog().directory()))
                    .requireMarker();
        }
        return changed;
    }

    private static StatedProperties stated(Statement.ChangeTier statement, String... own) {
        return StatedProperties.of(
                statement.properties(),
                Stream.of(List.of(own), S3Connection.PROPERTIES, TUNING)
                        .flatMap(List::stream)
                        .toList(),
                statement.position());
    }

    private static StoragePolicy policy(
            Statement.ChangeTier statement, Optional<StoragePolicy> old, StatementContext context) {
        StatedProperties stated =
                StatedProperties.of(statement.properties(), List.of(RESOURCE, TTL, MOMENT), statement.position());
        long resourceId = old.filter(kept -> stated.find(RESOURCE).isEmpty())
                .map(StoragePolicy::resourceId)
                .orElseGet(() -> resource(stated.require(RESOURCE), context)
                        .orElseThrow(() -> stated.invalid(RESOURCE, "names no resource", "SHOW RESOURCES lists them."))
                        .id());
        Optional<Duration> life = stated.find(TTL)
                .map(text -> Tiers.timeToLive(text)
                        .or(() -> Tiers.timeToLive(text + "s"))
                        .orElseThrow(() -> stated.invalid(
                                TTL,
                                "is no time to live",
                                "Give seconds, or a number with h, d or w, such as \"30d\".")));
        ZoneId zone = context.now().getZone();
        Optional<Instant> moment = stated.find(MOMENT)
                .map(text -> Optional.ofNullable(DateText.parse(text, zone))
                        .orElseThrow(
                                () -> stated.invalid(MOMENT, "is no time", "Give one such as \"2030-01-01 00:00:00\"."))
                        .atZone(zone)
                        .toInstant());
        String name = statement.name().text();
        if (life.isEmpty() && moment.isEmpty() && old.isPresent()) {
            return new StoragePolicy(
                    name, resourceId, old.get().timeToLive(), old.get().moment());
        }
        if (life.isPresent() == moment.isPresent()) {
            throw stated.invalid(TTL, "or '" + MOMENT + "' must be given, and not both", "Keep one.");
        }
        return new StoragePolicy(name, resourceId, life.orElse(null), moment.orElse(null));
    }

    private static Optional<Backend> resource(String name, StatementContext context) {
        return context.snapshot().resources().stream()
                .filter(resource -> name.equals(resource.resource()))
                .findAny();
    }
}
