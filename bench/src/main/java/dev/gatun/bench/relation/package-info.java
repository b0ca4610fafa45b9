/** Parents, links and prefabs. */
@NullMarked
package dev.gatun.bench.relation;

import org.jspecify.annotations.NullMarked;
