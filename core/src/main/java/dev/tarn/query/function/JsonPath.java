package dev.tarn.query.function;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.Json;
import dev.tarn.types.TarnException;
import dev.tarn.types.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A path as Doris reads it: {@code $}, or {@code $**} for every depth, and then steps such as {@code .key},
 * {@code ."a key"}, {@code .*}, {@code [0]}, {@code [-1]}, {@code [last-1]} and {@code [*]}.
 */
record JsonPath(String text, boolean atAnyDepth, List<Step> steps) {
    private static final Pattern STEP = Pattern.compile(
            "\\.?\\[\\s*+(?:(?<all>\\*)|(?<index>-?\\d{1,9})|(?i:last)\\s*+(?:-\\s*+(?<back>\\d{1,9}))?)\\s*+]"
                    + "|\\.(?:\"(?<quoted>(?:[^\"\\\\]++|\\\\.)*+)\"|(?<key>(?:[^.\\[\"\\\\]++|\\\\.)++))");

    /** A key or else an index, which counts from the end if negative. With neither, it takes every child. */
    record Step(
            boolean inArray, @Nullable String key, @Nullable Integer index) {
        boolean isWild() {
            return key == null && index == null;
        }

        /** Anything but an array stands for an array of itself alone. */
        List<Json> from(Json value) {
            if (isWild()) {
                return inArray == value instanceof Json.Items ? value.children() : List.of();
            }
            if (index != null && index == 0 && !(value instanceof Json.Items)) {
                return List.of(value);
            }
            int place = placeIn(value);
            return place < 0 ? List.of() : List.of(child(value, place));
        }

        /** The place among the value's children, or -1. */
        int placeIn(Json value) {
            if (index != null && value instanceof Json.Items array) {
                int place = index < 0 ? array.items().size() + index : index;
                return place >= 0 && place < array.items().size() ? place : -1;
            }
            return key != null && value instanceof Json.Members object ? object.indexOf(key) : -1;
        }

        private static Json child(Json value, int place) {
            return value instanceof Json.Members object
                    ? object.members().get(place).value()
                    : value.children().get(place);
        }
    }

    static JsonPath parse(String text) {
        String path = text.strip();
        boolean atAnyDepth = path.startsWith("$**");
        List<Step> steps = new ArrayList<>();
        Matcher step = STEP.matcher(path);
        int at = atAnyDepth ? 3 : 1;
        while (at < path.length() && step.region(at, path.length()).lookingAt()) {
            steps.add(step(step));
            at = step.end();
        }
        if (!path.startsWith("$") || at < path.length() || (atAnyDepth && steps.isEmpty())) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Invalid Json Path for value: " + text,
                    "Write it like $.items[0].name.");
        }
        return new JsonPath(text, atAnyDepth, steps);
    }

    private static Step step(Matcher step) {
        String key = step.group("quoted") != null ? step.group("quoted") : step.group("key");
        if (key != null) {
            String plain = key.indexOf('\\') < 0 ? key : key.replaceAll("\\\\(.)", "$1");
            return new Step(false, "*".equals(step.group("key")) ? null : plain, null);
        }
        if (step.group("all") != null || step.group("index") != null) {
            return new Step(true, null, step.group("all") != null ? null : Integer.valueOf(step.group("index")));
        }
        return new Step(true, null, -1 - (step.group("back") == null ? 0 : Integer.parseInt(step.group("back"))));
    }

    boolean isWild() {
        return atAnyDepth || steps.stream().anyMatch(Step::isWild);
    }

    /** This path, which must name one place. */
    JsonPath exact() {
        if (isWild()) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT, "The path " + text + " may not hold * or ** here", "Name one place.");
        }
        return this;
    }

    List<Json> findAll(Json document) {
        if (atAnyDepth) {
            Map<List<Integer>, Json> byPlace = new TreeMap<>(Values::compareTuples);
            search(document, List.of(), -1, byPlace);
            return List.copyOf(byPlace.values());
        }
        List<Json> found = List.of(document);
        for (Step step : steps) {
            List<Json> next = new ArrayList<>();
            found.forEach(value -> next.addAll(step.from(value)));
            found = next;
        }
        return found;
    }

    /** What it finds, gathered in an array if it is wild. */
    Optional<Json> find(Json document) {
        List<Json> found = findAll(document);
        return found.isEmpty() ? Optional.empty() : Optional.of(isWild() ? new Json.Items(found) : found.get(0));
    }

    /** Notes each match under its place, so that they come once and in order. Step -1 is the search for a start. */
    private void search(Json value, List<Integer> place, int step, Map<List<Integer>, Json> found) {
        if (step == steps.size()) {
            found.put(place, value);
            return;
        }
        if (step < 0 || (Objects.equals(steps.get(step).index(), 0) && !(value instanceof Json.Items))) {
            search(value, place, step + 1, found);
        }
        List<Json> children = value.children();
        boolean all = step < 0
                || (steps.get(step).isWild() && !steps.get(step).from(value).isEmpty());
        int only = all ? -1 : steps.get(step).placeIn(value);
        for (int i = 0; i < children.size(); i++) {
            if (all || i == only) {
                search(
                        children.get(i),
                        Stream.concat(place.stream(), Stream.of(i)).toList(),
                        step < 0 ? step : step + 1,
                        found);
            }
        }
    }
}
