package dev.tarn.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.scenario.CatalogKind;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The calls that each database carries out in its own way give the same rows. */
class SqlTest {
    @ParameterizedTest
    @EnumSource(CatalogKind.class)
    void listsBatchesAndTextOrderAgree(CatalogKind kind, @TempDir Path data) {
        kind.open(data).close();
        List<String> names = List.of("B", "NULL", "a", "a\"\\{,}'", "é", "😀");
        try (CatalogAccess access =
                CatalogAccess.open(new DataDirectory(data), kind.settings(data).catalog())) {
            access.metastore().update(sql -> {
                for (String name : names) {
                    long id = 100L + names.indexOf(name);
                    sql.insert("TARN_LAKE_CATALOGS", "LAKE_ID, TYPED_NAME", id, name);
                    sql.insert(
                            "TARN_LAKE_CATALOG_PARAMS",
                            "LAKE_ID, PARAM_KEY, PARAM_VALUE",
                            id,
                            "k",
                            id > 100 ? null : "v");
                }
                sql.updateEach(
                        "UPDATE `TARN_LAKE_CATALOG_PARAMS` SET `PARAM_VALUE` = ? WHERE `LAKE_ID` = ?",
                        List.of(new Object[] {"w", 101}, new Object[] {"x", 102L}));
            });

            String byName = "SELECT `TYPED_NAME` FROM `TARN_LAKE_CATALOGS` WHERE `TYPED_NAME` IN (?...) ORDER BY 1";
            String byId =
                    "SELECT `PARAM_VALUE` FROM `TARN_LAKE_CATALOG_PARAMS` WHERE `LAKE_ID` IN (?...) ORDER BY `LAKE_ID`";
            assertThat(texts(access, byName, names)).isEqualTo(names);
            assertThat(texts(access, byId, List.of(100L, 102L, 103L))).containsExactly("v", "x", null);
            assertThat(texts(access, byName, List.of())).isEmpty();
            assertThat(texts(access, byId, List.of())).isEmpty();
        }
    }

    private static List<String> texts(CatalogAccess access, String query, List<?> values) {
        return access.metastore().readOnce(sql -> sql.list(query, row -> row.getString(1), values));
    }
}
