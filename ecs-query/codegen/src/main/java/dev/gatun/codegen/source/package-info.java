/** Reading annotated source, reporting its mistakes, and naming what is generated from it. */
@NullMarked
package dev.gatun.codegen.source;

import org.jspecify.annotations.NullMarked;
