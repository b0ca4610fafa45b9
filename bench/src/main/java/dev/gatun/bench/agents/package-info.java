/** The agent models of the demo, beside the same rules on plain arrays. */
@NullMarked
package dev.gatun.bench.agents;

import org.jspecify.annotations.NullMarked;
