package dev.tarn.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.tarn.cli.TestServer;
import dev.tarn.scenario.CatalogKind;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.text.StringEscapeUtils;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Awkward text comes back as it went in, from every place that takes a user's text. */
class TextStaysDataTest {
    private final Noise noise = new Noise(Long.getLong("fuzz.seed", 1));
    private final SoftAssertions softly = new SoftAssertions();

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void inLongMixtures(CatalogKind kind) throws Exception {
        check(kind, mixtures(22));
    }

    /** Each awkward piece is in one of them. */
    private List<String> mixtures(int pieces) {
        List<String> all = new ArrayList<>(Noise.AWKWARD);
        noise.shuffle(all);
        return Lists.partition(all, pieces).stream()
                .map(some -> String.join("", some))
                .toList();
    }

    private void check(CatalogKind kind, List<String> texts) throws Exception {
        Path data = folder.resolve("it's \"k=v\" [*?] {a,b} %20 #$1");
        List<String> flags = new ArrayList<>(kind.flags(data));
        flags.add("--metastore-port=0");
        try (TestServer server = new TestServer(data, flags.toArray(String[]::new));
                Places places = new Places(server, folder.toRealPath())) {
            for (Places.Place place : places.all()) {
                for (String text : texts) {
                    String allowed = text.replaceAll(place.forbidden(), "");
                    check(place, allowed.isEmpty() ? "x" : allowed, false, places);
                    if (!allowed.equals(text)) {
                        check(place, text, true, places);
                    }
                }
            }
        }
        softly.assertAll();
    }

    private void check(Places.Place place, String text, boolean mayRefuse, Places places) {
        places.startAnew();
        try {
            assertThat(place.trip().take(text)).isNotEmpty().containsOnly(text);
        } catch (Exception | AssertionError failure) {
            if (!(mayRefuse
                    && failure instanceof TarnException refusal
                    && refusal.code().kind() == ErrorCode.Kind.USER)) {
                softly.fail("%s, with %s: %s", place.name(), StringEscapeUtils.escapeJava(text), failure);
            }
        }
    }
}
