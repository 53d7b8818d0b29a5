package dev.tarn.fuzz;

import dev.tarn.cli.TestServer;
import dev.tarn.session.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Sends mutated inputs to a server of its own. {@code -Dfuzz.seed=N} gives other inputs, and {@code -Dfuzz.percent=N}
 * sets the length of the short run, as a share of the long one.
 */
public abstract class Fuzzer {
    /** May do anything to tables, but is no administrator, and so can name no path and no host. */
    protected static final String USER = "fuzzer";

    private static final Pattern WAY_OUT = Pattern.compile(
            "://|\\.\\.|['\"`@]/|\\$\\{|endpoint|uris|s3|spark|set.*engine|backend|broker|resource|catalog|location|path"
                    + "|outfile|export|infile|local\\b",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    private final long seed = Long.getLong("fuzz.seed", 1);
    protected final Noise noise = new Noise(seed);
    protected final Campaign campaign = new Campaign();
    protected TestServer server;

    @TempDir
    Path data;

    /** The length of the long run. */
    protected abstract int allInputs();

    /** What {@link Campaign#reached} may be told. Each must be reached. */
    protected abstract List<String> stages();

    /** Makes at least so many attempts. */
    protected abstract void fuzz(int inputs) throws Exception;

    @Test
    void aShortRunMeetsNoFault() throws Exception {
        run(allInputs() / 100 * Integer.getInteger("fuzz.percent", 1));
    }

    @Test
    @Tag("full")
    void theLongRunMeetsNoFault() throws Exception {
        run(allInputs());
    }

    /** Whether SQL may be run. What shows any sign of a host or a path is only parsed, whatever the user's rights. */
    protected static boolean staysInside(String sql) {
        return !WAY_OUT.matcher(sql.replace("\\", "")).find();
    }

    Session session() {
        Session session = server.warehouse().sessionAs(USER);
        campaign.cancelWith(session::cancel);
        return session;
    }

    private void run(int inputs) throws Exception {
        // After a hang it stays open, since closing would wait for the statement.
        server = new TestServer(data, "--memory-limit=1GB", "--metastore-port=0");
        server.sql(
                "CREATE USER " + USER,
                "GRANT SELECT_PRIV, LOAD_PRIV, ALTER_PRIV, CREATE_PRIV, DROP_PRIV, SHOW_VIEW_PRIV ON *.*.* TO " + USER);
        campaign.conduct(getClass().getSimpleName() + ", seed " + seed, stages(), () -> {
            try (TestServer started = server) {
                fuzz(inputs);
                started.sql("CREATE TABLE still_working AS SELECT 1 AS one");
            }
        });
    }
}
