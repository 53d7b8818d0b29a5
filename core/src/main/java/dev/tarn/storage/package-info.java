/** Where bytes live: a backend's files, their checksums and durability, and the bounds of a lake catalog's paths. */
package dev.tarn.storage;
