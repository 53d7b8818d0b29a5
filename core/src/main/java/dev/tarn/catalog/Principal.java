package dev.tarn.catalog;

import java.util.Set;

/** One who holds privileges. */
public sealed interface Principal {
    /** Its name in the metastore's tables. */
    String key();

    Set<Grant> grants();

    /**
     * An account for the clients whose address matches {@code host}. Its id is never used again.
     *
     * @param passwordHash as MySQL's PASSWORD() gives it; empty without a password
     * @param roles their keys
     */
    record User(
            long id,
            String name,
            String host,
            String passwordHash,
            String comment,
            Set<String> roles,
            Set<Grant> grants)
            implements Principal {
        public static final long ROOT_ID = 1;

        public boolean isRoot() {
            return id == ROOT_ID;
        }

        @Override
        public String key() {
            return name + "@" + host;
        }

        @Override
        public String toString() {
            return "'" + name + "'@'" + host + "'";
        }
    }

    /** Its name is in lower case. */
    record Role(long id, String name, String comment, Set<Grant> grants) implements Principal {
        public static final String OPERATOR = "operator";
        public static final String ADMIN = "admin";

        public boolean isBuiltIn() {
            return name.equals(OPERATOR) || name.equals(ADMIN);
        }

        @Override
        public String key() {
            return name;
        }

        @Override
        public String toString() {
            return "'" + name + "'";
        }
    }
}
