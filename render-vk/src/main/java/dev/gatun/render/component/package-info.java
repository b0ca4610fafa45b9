/** The components that say how an entity looks. */
@NullMarked
package dev.gatun.render.component;

import org.jspecify.annotations.NullMarked;
