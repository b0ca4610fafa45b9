/** Descriptors, views and stores of archetypes. */
@NullMarked
package dev.gatun.codegen.archetype;

import org.jspecify.annotations.NullMarked;
