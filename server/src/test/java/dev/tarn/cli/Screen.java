package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A command on a pseudo-terminal of tmux's, with a tmux server of its own. */
final class Screen implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Path folder;

    /** The command runs in the folder, which is also its home. */
    Screen(Path folder, String command) throws IOException {
        this.folder = folder;
        Files.writeString(
                folder.resolve("run.sh"),
                "export HOME=$PWD\nunset NO_COLOR TARN_HISTORY\n" + command + "\necho status $?\nread\n");
        tmux("new-session", "-d", "-x", "100", "-y", "100", "-c", folder.toString(), "bash run.sh");
    }

    /** The text goes through a file, which keeps its bytes whatever this JVM's locale. */
    void type(String text) throws IOException {
        tmux("load-buffer", Files.writeString(folder.resolve("keys"), text).toString());
        tmux("paste-buffer");
    }

    void press(String key) throws IOException {
        tmux("send-keys", key);
    }

    /** Waits until the screen matches, and gives what it shows. */
    String await(String pattern) throws IOException {
        Pattern wanted = Pattern.compile(pattern);
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        String shown = text();
        while (!wanted.matcher(shown).find() && System.nanoTime() - deadline < 0) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
            shown = text();
        }
        assertThat(shown).containsPattern(wanted);
        return shown;
    }

    String withColours() throws IOException {
        return tmux("capture-pane", "-p", "-e");
    }

    private String text() throws IOException {
        return tmux("capture-pane", "-p").stripTrailing();
    }

    private String tmux(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("tmux", "-u", "-f", "/dev/null", "-S", "socket"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().remove("TMUX");
        Process tmux = builder.redirectErrorStream(true).start();
        String output = new String(tmux.getInputStream().readAllBytes(), UTF_8);
        assertThat(tmux.onExit().join().exitValue()).as(output).isZero();
        return output;
    }

    @Override
    public void close() throws IOException {
        tmux("kill-server");
    }
}
