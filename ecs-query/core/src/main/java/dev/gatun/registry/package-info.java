/** Finding annotated types and systems, with no list to maintain. */
@NullMarked
package dev.gatun.registry;

import org.jspecify.annotations.NullMarked;
