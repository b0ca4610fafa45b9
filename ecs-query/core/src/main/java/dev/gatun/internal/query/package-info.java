/** Matches queries to chunks and rows, and binds views to them. */
@NullMarked
package dev.gatun.internal.query;

import org.jspecify.annotations.NullMarked;
