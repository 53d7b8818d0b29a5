package dev.tarn.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Something of a server that must not grow for good, as Linux shows it. */
enum Gauge {
    RESIDENT_KILOBYTES(0.03),
    LIVE_HEAP_KILOBYTES(0.05),
    OPEN_FILES(0.1),
    THREADS(0.1),
    CATALOG_KILOBYTES(0.1),
    FILES_AND_FOLDERS(0.1),
    DISK_KILOBYTES(0.1);

    private final double tolerance;

    Gauge(double tolerance) {
        this.tolerance = tolerance;
    }

    /** @param folder holds the data directory, named "data", and any other backends */
    long read(long pid, Path folder) throws IOException {
        Path process = Path.of("/proc/" + pid);
        return switch (this) {
            case RESIDENT_KILOBYTES -> number("VmRSS:\\s*(\\d+)", Files.readString(process.resolve("status")));
            case LIVE_HEAP_KILOBYTES -> number("Total +\\d+ +(\\d+)", histogram(pid)) >> 10;
            case OPEN_FILES -> process.resolve("fd").toFile().list().length;
            case THREADS -> process.resolve("task").toFile().list().length;
            case CATALOG_KILOBYTES ->
                kilobytes(tree(folder.toFile()).filter(file -> file.getName().startsWith("catalog.db")));
            case FILES_AND_FOLDERS -> tree(folder.toFile()).count();
            case DISK_KILOBYTES -> kilobytes(tree(folder.toFile()));
        };
    }

    /**
     * Whether the last third's mean is within the tolerance of the middle third's. What grows steadily from nothing is
     * two thirds higher there.
     */
    boolean levelsOff(List<Long> samples) {
        return mean(samples, 2) <= mean(samples, 1) * (1 + tolerance);
    }

    static double mean(List<Long> samples, int third) {
        return samples.subList(samples.size() * third / 3, samples.size() * (third + 1) / 3).stream()
                .mapToLong(Long::longValue)
                .average()
                .orElseThrow();
    }

    /** It comes after a full collection. */
    private static String histogram(long pid) throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        Process tool = new ProcessBuilder(jcmd, "-J-XX:TieredStopAtLevel=1", Long.toString(pid), "GC.class_histogram")
                .redirectErrorStream(true)
                .start();
        return new String(tool.getInputStream().readAllBytes(), UTF_8);
    }

    /** Unlike Files.walk, it passes over what is deleted meanwhile. */
    private static Stream<File> tree(File top) {
        File[] children = top.listFiles();
        return Stream.concat(
                Stream.of(top),
                children == null ? Stream.of() : Stream.of(children).flatMap(Gauge::tree));
    }

    private static long kilobytes(Stream<File> files) {
        return files.filter(File::isFile).mapToLong(File::length).sum() >> 10;
    }

    private static long number(String pattern, String text) {
        Matcher found = Pattern.compile(pattern).matcher(text);
        if (!found.find()) {
            throw new AssertionError(text);
        }
        return Long.parseLong(found.group(1));
    }
}
