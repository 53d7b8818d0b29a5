/** The HTTP port: Stream Load, the calls that connectors make around it, health and metrics. It only translates. */
package dev.tarn.http;
