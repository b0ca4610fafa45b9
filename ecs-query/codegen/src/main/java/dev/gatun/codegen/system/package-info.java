/** Loops of systems, descriptors of query records, and the rules for what they ask. */
@NullMarked
package dev.gatun.codegen.system;

import org.jspecify.annotations.NullMarked;
