/** Cursors, and the moving of values between objects, structs and columns. */
@NullMarked
package dev.gatun.internal.value;

import org.jspecify.annotations.NullMarked;
