/** The annotation processor and its rounds. */
@NullMarked
package dev.gatun.codegen;

import org.jspecify.annotations.NullMarked;
