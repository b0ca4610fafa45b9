/** Ids for assets that are the same in every run and version of a program. */
@NullMarked
package dev.gatun.render.key;

import org.jspecify.annotations.NullMarked;
