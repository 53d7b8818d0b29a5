package dev.tarn.sweep;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.tarn.catalog.Catalog;
import dev.tarn.scenario.CatalogKind;
import dev.tarn.scenario.S3Server;
import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.session.Settings;
import dev.tarn.session.Warehouse;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import dev.tarn.upkeep.CleanUp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The directory and the bucket that a sweep works in, and the warehouse there, which opens on demand. */
final class Rig implements AutoCloseable {
    /** Records that end with time or by their number, whatever became of the write. */
    private static final Pattern BOUNDED = Pattern.compile(
            "(TARN_(JOURNAL|LOADS|ALTER_JOBS|TABLE_STATE|PARTITION_VERSIONS)|HIVE_LOCKS)|\\w+/catalog/.*");

    private final Path root;
    private S3Server s3;
    private Warehouse warehouse;
    private Session session;

    Rig(Path root) {
        this.root = root;
    }

    Path root() {
        return root;
    }

    Path data() {
        return root.resolve("data");
    }

    Warehouse warehouse() {
        if (warehouse == null) {
            warehouse = Warehouse.open(data(), Settings.defaults().withThreads(1));
        }
        return warehouse;
    }

    Session session() {
        if (session == null) {
            session = warehouse().session();
        }
        return session;
    }

    /** In a statement, ROOT stands for the directory. */
    void run(String... statements) {
        for (String sql : statements) {
            session().execute(sql.replace("ROOT", root.toString())).close();
        }
    }

    /** The rows in order, or the reason why there are none. */
    String answer(String sql) {
        try (Result result = session().execute(sql)) {
            return result.toList().stream().map(List::toString).sorted().collect(Collectors.joining());
        } catch (TarnException failure) {
            // An unfinished table in a lake may be an empty folder.
            return failure.code() == ErrorCode.UNKNOWN_TABLE || failure.reason().startsWith("There is no file to read")
                    ? "no table"
                    : failure.code() + " " + failure.reason();
        }
    }

    S3Server s3() {
        if (s3 == null) {
            s3 = new S3Server();
        }
        return s3;
    }

    void observeBucket(BiConsumer<String, String> observer) {
        if (s3 != null) {
            s3.observe(observer);
        }
    }

    Map<String, byte[]> objects() {
        return s3 == null ? Map.of() : s3.contents();
    }

    /** Ends the process, as it were, and leaves what this image has for the next. */
    void restore(Image image) throws IOException {
        stop();
        image.restore(root);
        if (s3 != null) {
            s3.replaceContents(image.objects());
        }
    }

    /** Does all the upkeep that a server does in time. Gives what is there then: paths, keys and the catalog's rows. */
    Multiset<String> settle() {
        stop();
        try (Catalog catalog = Catalog.open(data())) {
            new CleanUp(catalog).tidy();
            new CleanUp(catalog).removeStrays();
        }
        Multiset<String> things = HashMultiset.create();
        Stream.concat(new DiskModel(root).files(DiskModel.Loss.NONE).keySet().stream(), objects().keySet().stream())
                .forEach(path -> things.add(Step.generalised(path)));
        for (String line : CatalogKind.SQLITE.rowCounts(data())) {
            things.add(line.substring(0, line.indexOf(' ')), Integer.parseInt(line.substring(line.indexOf(' ') + 1)));
        }
        things.elementSet().removeIf(BOUNDED.asMatchPredicate());
        return things;
    }

    void stop() {
        Warehouse open = warehouse;
        warehouse = null;
        session = null;
        if (open != null) {
            open.close();
        }
    }

    @Override
    public void close() {
        stop();
        if (s3 != null) {
            s3.close();
        }
    }
}
