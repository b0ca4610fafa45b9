/** Jazzer's targets: one for each parser. */
@NullMarked
package dev.gatun.hardening.fuzz;

import org.jspecify.annotations.NullMarked;
