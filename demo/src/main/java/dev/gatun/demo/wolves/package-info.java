/** Wolves, sheep and grass. */
@NullMarked
package dev.gatun.demo.wolves;

import org.jspecify.annotations.NullMarked;
