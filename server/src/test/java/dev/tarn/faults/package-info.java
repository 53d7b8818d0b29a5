/** Real servers under a mixed load that knows what they must hold, while real faults strike. */
package dev.tarn.faults;
