/** Queries, and the annotations that filter them. */
@NullMarked
package dev.gatun.query;

import org.jspecify.annotations.NullMarked;
