package dev.tarn.catalog;

import dev.tarn.catalog.Principal.Role;
import dev.tarn.catalog.Principal.User;
import dev.tarn.types.Names;
import java.util.Set;

/** Writes what {@link Accounts} reads. */
public final class AccountChanges {
    private final Transaction transaction;
    private final Sql sql;

    /** Refuses if the accounts are no longer those that the statement's checks were made on. */
    AccountChanges(Transaction transaction, Accounts seen) {
        this.transaction = transaction;
        this.sql = transaction.sql();
        if (!Accounts.read(sql).equals(seen)) {
            throw new StaleSnapshotException("users and roles");
        }
        GlobalChanges.announce(sql);
    }

    public User createUser(String name, String host, String passwordHash, String comment) {
        // The version of a commit is a number that no other user has had.
        User user = new User(transaction.version(), name, Names.fold(host), passwordHash, comment, Set.of(), Set.of());
        sql.insert(
                "TARN_USERS",
                "USER_ID, NAME, HOST, PASSWORD_HASH, COMMENT",
                user.id(),
                name,
                user.host(),
                passwordHash,
                comment);
        return user;
    }

    public void alterUser(User user, String passwordHash, String comment) {
        sql.update(
                "UPDATE `TARN_USERS` SET `PASSWORD_HASH` = ?, `COMMENT` = ? WHERE `USER_ID` = ?",
                passwordHash,
                comment,
                user.id());
    }

    public void dropUser(User user) {
        revokeAll(user);
        sql.update(
                "DELETE FROM `ROLE_MAP` WHERE `PRINCIPAL_NAME` = ? AND `ROLE_ID` IN (SELECT `ROLE_ID` FROM `TARN_ROLES`)",
                user.key());
        sql.update("DELETE FROM `TARN_USERS` WHERE `USER_ID` = ?", user.id());
    }

    public void createRole(String name, String comment, User owner) {
        long id = sql.number("SELECT MAX(`ROLE_ID`) + 1 FROM `ROLES`");
        sql.insert(
                "ROLES",
                "ROLE_ID, ROLE_NAME, OWNER_NAME, CREATE_TIME",
                id,
                Names.fold(name),
                owner.key(),
                transaction.seconds());
        sql.insert("TARN_ROLES", "ROLE_ID, COMMENT", id, comment);
    }

    public void dropRole(Role role) {
        revokeAll(role);
        sql.update("DELETE FROM `ROLES` WHERE `ROLE_ID` = ?", role.id());
    }

    /** The user must not have the role yet. */
    public void addMember(Role role, User user, User grantor) {
        sql.insert(
                "ROLE_MAP",
                "ROLE_GRANT_ID, ROLE_ID, PRINCIPAL_NAME, GRANTOR, ADD_TIME",
                sql.number("SELECT MAX(`ROLE_GRANT_ID`) + 1 FROM `ROLE_MAP`"),
                role.id(),
                user.key(),
                grantor.key(),
                transaction.seconds());
    }

    public void removeMember(Role role, User user) {
        sql.update("DELETE FROM `ROLE_MAP` WHERE `ROLE_ID` = ? AND `PRINCIPAL_NAME` = ?", role.id(), user.key());
    }

    public void grant(Principal holder, Grant grant, User grantor) {
        revoke(holder, grant);
        GrantTable.of(grant).insert(holder, grant, grantor, transaction);
    }

    public void revoke(Principal holder, Grant grant) {
        GrantTable.of(grant).delete(holder, grant, sql);
    }

    private void revokeAll(Principal holder) {
        for (GrantTable table : GrantTable.values()) {
            table.deleteAll(holder, sql);
        }
    }
}
