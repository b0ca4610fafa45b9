/** Runs the compiler with the processor. */
@NullMarked
package dev.gatun.codegen.compiler;

import org.jspecify.annotations.NullMarked;
