/** The work that all contestants do, and its right answers. */
@NullMarked
package dev.gatun.bench.compare.job;

import org.jspecify.annotations.NullMarked;
