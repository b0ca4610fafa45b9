/** Components, archetypes, events and resources: how they are declared, and their views. */
@NullMarked
package dev.gatun.component;

import org.jspecify.annotations.NullMarked;
