/** A slime mould, as agents that follow each other's trails. */
@NullMarked
package dev.gatun.demo.slime;

import org.jspecify.annotations.NullMarked;
