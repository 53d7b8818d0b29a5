package dev.tarn.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/**
 * Small file systems in memory, which only the processes that {@link #enter} them see, and which go with this JVM at the
 * latest. Without root they need Linux's user namespaces.
 */
final class SmallDisks implements AutoCloseable {
    private static final String MOUNT =
            "for disk; do mkdir -p \"$disk\" && mount -t tmpfs -o size=48m small \"$disk\" || exit; done; echo mounted; cat";
    private static final String BALLAST = "ballast";

    private final boolean isRoot = new UnixSystem().getUid() == 0;
    private final Process holder;

    /** One that lies in another comes after it. */
    SmallDisks(List<Path> disks) throws IOException {
        List<String> command = new ArrayList<>(List.of("unshare", "--mount"));
        command.addAll(isRoot ? List.of() : List.of("--map-root-user"));
        command.addAll(List.of("sh", "-c", MOUNT, "holder"));
        disks.forEach(disk -> command.add(disk.toString()));
        holder = new ProcessBuilder(command).redirectErrorStream(true).start();
        assertThat(holder.inputReader(UTF_8).readLine())
                .as("This test needs root or user namespaces, to mount its disks")
                .isEqualTo("mounted");
    }

    /** The command that runs the one after it with these disks. */
    List<String> enter() {
        List<String> command = new ArrayList<>(List.of("nsenter", "--target=" + holder.pid(), "--mount"));
        command.addAll(isRoot ? List.of() : List.of("--user", "--preserve-credentials"));
        return command;
    }

    /** Takes all the room that the disk has now. */
    void fill(Path disk) {
        assertThat(inside(disk).toFile().getTotalSpace()).isEqualTo(48 << 20);
        try (OutputStream ballast = Files.newOutputStream(
                inside(disk).resolve(BALLAST), StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            while (true) {
                ballast.write(new byte[1 << 16]);
            }
        } catch (IOException full) {
            assertThat(full).hasMessageContaining("No space left");
        }
    }

    void free(Path disk) throws IOException {
        Files.delete(inside(disk).resolve(BALLAST));
    }

    @Override
    public void close() throws IOException {
        holder.getOutputStream().close();
        holder.onExit().join();
    }

    private Path inside(Path disk) {
        return Path.of("/proc/" + holder.pid() + "/root" + disk);
    }
}
