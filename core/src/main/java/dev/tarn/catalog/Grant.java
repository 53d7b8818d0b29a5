package dev.tarn.catalog;

/** A privilege on a thing, and on all that lies in it. */
public record Grant(Privilege privilege, Securable on) {}
