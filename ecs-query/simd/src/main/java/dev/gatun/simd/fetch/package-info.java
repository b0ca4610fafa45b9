/** What compiled loops call as they run, to fetch from shared objects and other entities. */
@NullMarked
package dev.gatun.simd.fetch;

import org.jspecify.annotations.NullMarked;
