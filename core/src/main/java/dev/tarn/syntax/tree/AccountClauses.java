package dev.tarn.syntax.tree;

import dev.tarn.types.Position;
import java.util.List;

/** The parts of the statements about users, roles and privileges. */
public final class AccountClauses {
    private AccountClauses() {}

    /** A user or a role. */
    public sealed interface Grantee {
        Position position();
    }

    /** The host is {@code %} unless it is stated. */
    public record UserName(Position position, String name, String host) implements Grantee {
        @Override
        public String toString() {
            return "'" + name + "'@'" + host + "'";
        }
    }

    public record RoleName(Position position, String name) implements Grantee {}

    public record Password(Position position, String text, boolean hashed) {
        @Override
        public String toString() {
            return "***";
        }
    }

    /** The name is in upper case. Without columns, the privilege is on the whole target. */
    public record PrivilegeName(Position position, String name, List<Identifier> columns) {}
}
