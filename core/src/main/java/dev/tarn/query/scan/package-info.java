/** Reads a table's files as rows: without the deleted ones, in today's columns, and merged by the table's model. */
package dev.tarn.query.scan;
