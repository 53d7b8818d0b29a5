/** What the sessions of one process are doing: the process list, KILL, time limits and the queue. */
package dev.tarn.session.process;
