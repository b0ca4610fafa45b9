/** Units to select and command with the mouse. */
@NullMarked
package dev.gatun.demo.rts;

import org.jspecify.annotations.NullMarked;
