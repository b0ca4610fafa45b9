/** The typed dataflow form of a per-entity method. It knows neither bytecode nor the Vector API. */
@NullMarked
package dev.gatun.simd.flow;

import org.jspecify.annotations.NullMarked;
