/** Systems that reach other entities by id, beside the same work on plain arrays. */
@NullMarked
package dev.gatun.bench.interaction.lookup;

import org.jspecify.annotations.NullMarked;
