/** Fast access to native segments, and hashing. */
@NullMarked
package dev.gatun.memory.bits;

import org.jspecify.annotations.NullMarked;
