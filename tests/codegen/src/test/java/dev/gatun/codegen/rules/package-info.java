/** One class for each family of compile errors. */
@NullMarked
package dev.gatun.codegen.rules;

import org.jspecify.annotations.NullMarked;
