/** Who a client is, and what each statement asks of them. Not part of the public API. */
package dev.tarn.session.access;
