package dev.tarn.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs other programs, and throws if they fail. */
final class Processes {
    private static final Pattern HIGH_WATER_MARK = Pattern.compile("VmHWM:\\s*(\\d+) kB");
    private static final int SAMPLE_MILLIS = 20;

    private Processes() {}

    /** A loopback port for a server that cannot pick its own. */
    static int freePort() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return free.getLocalPort();
        }
    }

    static String output(ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IllegalStateException(command.command() + " failed:\n" + output);
        }
        return output;
    }

    /** The most memory that the program had resident, in bytes. */
    static long peakMemory(ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        long peak = 0;
        while (!process.waitFor(SAMPLE_MILLIS, TimeUnit.MILLISECONDS)) {
            peak = Math.max(peak, residentKilobytes(process.pid()) << 10);
        }
        if (process.exitValue() != 0) {
            throw new IllegalStateException(command.command() + " failed with status " + process.exitValue());
        }
        return peak;
    }

    /** Linux keeps the peak itself; elsewhere a sample must do. Zero once the process has ended. */
    static long residentKilobytes(long pid) throws InterruptedException {
        try {
            if (Files.isDirectory(Path.of("/proc/self"))) {
                Matcher peak = HIGH_WATER_MARK.matcher(Files.readString(Path.of("/proc/" + pid + "/status")));
                return peak.find() ? Long.parseLong(peak.group(1)) : 0;
            }
            return Long.parseLong(output(new ProcessBuilder("ps", "-o", "rss=", "-p", Long.toString(pid)))
                    .strip());
        } catch (IOException | IllegalStateException ended) {
            return 0;
        }
    }
}
