/** Types with every kind of field, in every storage. */
@NullMarked
package dev.gatun.codegen.sample;

import org.jspecify.annotations.NullMarked;
