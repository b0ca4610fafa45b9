/** The fields of a component: their types, and their places in memory. */
@NullMarked
package dev.gatun.codegen.field;

import org.jspecify.annotations.NullMarked;
