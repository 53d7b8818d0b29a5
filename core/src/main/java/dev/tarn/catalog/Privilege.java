package dev.tarn.catalog;

/** Doris's privileges. */
public enum Privilege {
    NODE("Node_priv", "Add and drop backends"),
    ADMIN("Admin_priv", "Everything but changing backends"),
    GRANT("Grant_priv", "Pass on the privileges that one holds; globally, also manage users and roles"),
    SELECT("Select_priv", "Read rows and files"),
    LOAD("Load_priv", "Insert, load, update and delete rows"),
    ALTER("Alter_priv", "Change tables and views"),
    CREATE("Create_priv", "Create catalogs, databases, tables and views"),
    DROP("Drop_priv", "Drop catalogs, databases, tables and views"),
    SHOW_VIEW("Show_view_priv", "See the query behind a view");

    private final String shown;
    private final String doc;

    Privilege(String shown, String doc) {
        this.shown = shown;
        this.doc = doc;
    }

    /** As SHOW GRANTS spells it. */
    public String shown() {
        return shown;
    }

    public String doc() {
        return doc;
    }

    public boolean isGlobalOnly() {
        return this == NODE || this == ADMIN;
    }
}
