/** Resources, events, observers and commands. */
@NullMarked
package dev.gatun.examples.world;

import org.jspecify.annotations.NullMarked;
