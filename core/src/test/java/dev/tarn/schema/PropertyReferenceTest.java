package dev.tarn.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.GeneratedPage;
import dev.tarn.schema.TableProperty.Support;
import dev.tarn.types.Names;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the tables of docs/properties.md in step with the declarations. */
class PropertyReferenceTest {
    private final List<TableProperty<?>> all = Stream.concat(
                    KnownProperties.OF_TABLE.stream(), KnownProperties.OF_PARTITION.stream())
            .distinct()
            .sorted(Comparator.comparing(TableProperty::name))
            .toList();

    @Test
    void everyPropertyIsDescribed() {
        assertThat(all)
                .allSatisfy(property ->
                        assertThat(property.description()).as(property.name()).isNotEmpty());
    }

    @Test
    void thePageListsEveryProperty() throws IOException {
        GeneratedPage.assertEndsWith(
                "properties.md",
                getClass(),
                section(
                                "Tables and partitions",
                                "Effect",
                                property -> property.support() == Support.ANY_VALUE && !isDynamic(property))
                        + section(
                                "Dynamic partitions",
                                "Effect",
                                property -> property.support() == Support.ANY_VALUE && isDynamic(property))
                        + section(
                                "Checked and kept, without effect",
                                "Why it cannot matter",
                                property -> property.support() == Support.MARKER)
                        + section(
                                "Accepted only with the default",
                                "Meaning",
                                property -> property.support() == Support.DEFAULT_ONLY));
    }

    private String section(String title, String heading, Predicate<TableProperty<?>> listed) {
        return "\n## " + title + "\n\n| Property | For | Default | " + heading + " |\n|---|---|---|---|\n"
                + all.stream().filter(listed).map(PropertyReferenceTest::line).collect(Collectors.joining());
    }

    private static boolean isDynamic(TableProperty<?> property) {
        return property.name().startsWith(KnownProperties.DYNAMIC);
    }

    private static String line(TableProperty<?> property) {
        String owner = !KnownProperties.OF_PARTITION.contains(property)
                ? "Table"
                : KnownProperties.OF_TABLE.contains(property) ? "Both" : "Partition";
        String value = Names.fold(String.valueOf(property.defaultValue()));
        String shown = value.isEmpty() || value.equals("[]") ? "None" : "`" + value + "`";
        return "| `%s` | %s | %s | %s |\n"
                .formatted(
                        property.name(),
                        owner,
                        Objects.requireNonNullElse(property.defaultText(), shown),
                        property.description());
    }
}
