/** The peers in C and C++. JMH times them as it does the others, through one downcall a run. */
@NullMarked
package dev.gatun.bench.compare.compiled;

import org.jspecify.annotations.NullMarked;
