/** Reads SQL files that state their own results, and replays them against a warehouse or a server. */
package dev.tarn.scenario;
