/** What generated code calls and implements. Programs do not use it directly. */
@NullMarked
package dev.gatun.spi;

import org.jspecify.annotations.NullMarked;
