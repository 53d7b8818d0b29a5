package dev.tarn;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LayeringTest {
    /** From top to bottom. A sub-package counts as its parent. */
    private static final List<List<String>> ROWS = List.of(
            List.of("cli"),
            List.of("console"),
            List.of("mysql", "http", "metastore"),
            List.of("session"),
            List.of("upkeep", "check"),
            List.of("write"),
            List.of("query"),
            List.of("lake"),
            List.of("catalog"),
            List.of("formats"),
            List.of("syntax", "schema", "storage", "engine"),
            List.of("types"));

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/") && !location.contains("-tests.jar"))
            .importPackages("dev.tarn");

    private static String tree(String name) {
        return "dev.tarn." + name + "..";
    }

    @Test
    void everyPackageHasARow() {
        assertThat(PRODUCT).extracting(JavaClass::getSimpleName).contains("Main", "Warehouse");
        String[] all =
                ROWS.stream().flatMap(List::stream).map(LayeringTest::tree).toArray(String[]::new);
        classes().should().resideInAnyPackage(all).check(PRODUCT);
    }

    @Test
    void aPackageUsesOnlyRowsBelowItsOwn() {
        List<String> notBelow = new ArrayList<>();
        for (List<String> row : ROWS) {
            notBelow.addAll(row);
            for (String name : row) {
                String[] forbidden = notBelow.stream()
                        .filter(other -> !other.equals(name))
                        .map(LayeringTest::tree)
                        .toArray(String[]::new);
                noClasses()
                        .that()
                        .resideInAPackage(tree(name))
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(forbidden)
                        .allowEmptyShould(true)
                        .check(PRODUCT);
            }
        }
    }

    @Test
    void onlyTheEngineKnowsDuckDb() {
        assertOnly("engine", "org.duckdb..");
    }

    @Test
    void onlyTheCatalogKnowsItsDatabase() {
        assertOnly("catalog", "org.sqlite..", "org.jdbi..", "org.flywaydb..");
    }

    private static void assertOnly(String owner, String... libraries) {
        noClasses()
                .that()
                .resideOutsideOfPackage(tree(owner))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(libraries)
                .check(PRODUCT);
    }
}
