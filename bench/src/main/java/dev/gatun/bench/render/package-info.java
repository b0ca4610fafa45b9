/** What a frame costs the CPU, beside packing an instance buffer and beside a plain copy. */
@NullMarked
package dev.gatun.bench.render;

import org.jspecify.annotations.NullMarked;
