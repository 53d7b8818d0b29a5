/** The MySQL client/server protocol. It translates packets to calls on a session, and holds no rules. */
package dev.tarn.mysql;
