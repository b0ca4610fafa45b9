/** Reaches into a program's modules through the lookups that its generated code has given. */
@NullMarked
package dev.gatun.internal.access;

import org.jspecify.annotations.NullMarked;
