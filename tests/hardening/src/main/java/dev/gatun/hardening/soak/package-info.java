/** Long runs that look for leaks. */
@NullMarked
package dev.gatun.hardening.soak;

import org.jspecify.annotations.NullMarked;
