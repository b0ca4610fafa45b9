/** Agent models: lattices, places, claims and shuffled order. */
@NullMarked
package dev.gatun.examples.agents;

import org.jspecify.annotations.NullMarked;
