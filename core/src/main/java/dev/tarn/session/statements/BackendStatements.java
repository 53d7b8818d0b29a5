package dev.tarn.session.statements;

import dev.tarn.catalog.Backend;
import dev.tarn.catalog.Backends;
import dev.tarn.catalog.LakeCatalog;
import dev.tarn.schema.Medium;
import dev.tarn.schema.ReplicaAllocation;
import dev.tarn.session.Result;
import dev.tarn.storage.ConfinedDirectory;
import dev.tarn.storage.OwnFiles;
import dev.tarn.storage.S3Connection;
import dev.tarn.storage.S3Place;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** ALTER SYSTEM, and CANCEL DECOMMISSION. */
final class BackendStatements {
    private static final String TAG = "tag.location";
    private static final String MEDIUM = "storage_medium";

    private BackendStatements() {}

    static Result run(Statement.ChangeBackends statement, StatementContext context) {
        Backends backends = context.catalog().backends();
        switch (statement.verb()) {
            case ADD ->
                backends.add(statement.backends().stream()
                        .map(place -> draft(place, statement, context))
                        .toList());
            case MODIFY ->
                backends.modify(named(statement, context).stream()
                        .map(backend -> modified(backend, statement, context))
                        .toList());
            case DECOMMISSION -> backends.modify(leaving(statement, context, true));
            case CANCEL -> backends.modify(leaving(statement, context, false));
            case DROP, DROPP -> {
                StatedProperties.of(statement.properties(), List.of(), statement.position());
                backends.drop(named(statement, context), statement.verb() == Statement.ChangeBackends.Verb.DROPP);
            }
        }
        context.catalog().replicas().request();
        return Result.ok();
    }

    private static Backend draft(Identifier place, Statement.ChangeBackends statement, StatementContext context) {
        String location = place.text();
        if (S3Place.isUrl(location)) {
            StatedProperties stated = stated(statement, true);
            S3Place prefix = S3Place.of(location, S3Connection.of(stated.connection(Map.of())));
            if (prefix.path().isEmpty()) {
                throw invalid(place, "names no bucket", "Write s3://bucket/prefix.");
            }
            location = prefix.location();
        } else {
            location = directory(place, context).toString();
        }
        return withProperties(
                new Backend(0, location, ReplicaAllocation.DEFAULT_TAG, Medium.HDD, false, null, Map.of()), statement);
    }

    private static Path directory(Identifier place, StatementContext context) {
        if (!place.text().startsWith("/") && !place.text().matches("(?s)[A-Za-z]:[\\\\/].*")) {
            throw invalid(
                    place,
                    "is neither an absolute path nor an S3 URL",
                    "A backend is a disk or a prefix in S3, such as \"/mnt/disk2\" or \"s3://bucket/tarn\".");
        }
        Path real = realPath(place);
        Path data = context.catalog().directory();
        if (data.startsWith(real)
                || real.startsWith(data.resolve(LakeCatalog.BUILT_IN))
                || real.startsWith(data.resolve(OwnFiles.SPILL))) {
            throw invalid(
                    place, "overlaps the data directory's own folders", "Give the backend a directory of its own.");
        }
        return real;
    }

    private static Path realPath(Identifier place) {
        try {
            return new ConfinedDirectory(Path.of(place.text())).root();
        } catch (InvalidPathException failure) {
            throw invalid(place, "is not a valid path", "Choose another name.").because(failure);
        }
    }

    /** New keys are tried before they are stored. */
    private static Backend modified(Backend backend, Statement.ChangeBackends statement, StatementContext context) {
        Backend changed = withProperties(backend, statement);
        if (!changed.properties().equals(backend.properties())) {
            context.catalog()
                    .storage()
                    .site(changed.spec(context.catalog().directory()))
                    .requireMarker();
        }
        return changed;
    }

    private static Backend withProperties(Backend backend, Statement.ChangeBackends statement) {
        boolean remote = S3Place.isUrl(backend.location());
        StatedProperties stated = stated(statement, remote);
        String tag = stated.find(TAG).orElse(backend.tag());
        if (!tag.matches(ReplicaAllocation.TAG_PATTERN)) {
            throw stated.invalid(
                    TAG, "is no tag", "Start with a letter, and go on with up to 32 letters, digits or '_'.");
        }
        return new Backend(
                backend.id(),
                backend.location(),
                tag,
                stated.find(MEDIUM).map(Medium::parse).orElse(backend.medium()),
                backend.leaving(),
                null,
                remote ? stated.connection(backend.properties()) : Map.of());
    }

    private static StatedProperties stated(Statement.ChangeBackends statement, boolean remote) {
        List<String> known = new ArrayList<>(List.of(TAG, MEDIUM));
        known.addAll(remote ? S3Connection.PROPERTIES : List.of());
        return StatedProperties.of(statement.properties(), known, statement.position());
    }

    private static List<Backend> leaving(
            Statement.ChangeBackends statement, StatementContext context, boolean leaving) {
        StatedProperties.of(statement.properties(), List.of(), statement.position());
        return named(statement, context).stream()
                .map(one ->
                        new Backend(one.id(), one.location(), one.tag(), one.medium(), leaving, null, one.properties()))
                .toList();
    }

    /** Each by its id or by its location. */
    private static List<Backend> named(Statement.ChangeBackends statement, StatementContext context) {
        return statement.backends().stream()
                .map(name -> find(name, context))
                .distinct()
                .toList();
    }

    private static Backend find(Identifier name, StatementContext context) {
        String typed = name.text().replaceFirst("(?<=.)/+$", "");
        Predicate<Backend> asTyped =
                backend -> List.of(Long.toString(backend.id()), backend.location(), location(backend, context))
                        .contains(typed);
        List<Backend> backends = context.snapshot().backends();
        return backends.stream()
                .filter(asTyped)
                .findFirst()
                .or(() -> backends.stream()
                        .filter(backend ->
                                location(backend, context).equals(realPath(name).toString()))
                        .findFirst())
                .orElseThrow(() -> invalid(name, "does not exist", "SHOW BACKENDS lists their ids and locations."));
    }

    static String location(Backend backend, StatementContext context) {
        return backend.spec(context.catalog().directory()).location();
    }

    private static TarnException invalid(Identifier place, String fault, String fix) {
        return new TarnException(
                ErrorCode.INVALID_ARGUMENT, "The backend '" + place.text() + "' " + fault, place.position(), fix);
    }
}
