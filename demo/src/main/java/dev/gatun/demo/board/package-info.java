/** What the scenes that lie on a square of cells share. */
@NullMarked
package dev.gatun.demo.board;

import org.jspecify.annotations.NullMarked;
