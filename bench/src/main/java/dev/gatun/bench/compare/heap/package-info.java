/** The peers on the JVM, which keep an object for each component: Artemis-odb and Dominion. */
@NullMarked
package dev.gatun.bench.compare.heap;

import org.jspecify.annotations.NullMarked;
