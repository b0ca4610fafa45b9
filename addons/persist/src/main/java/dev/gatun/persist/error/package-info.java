/** The codes of failures to write and read files. */
@NullMarked
package dev.gatun.persist.error;

import org.jspecify.annotations.NullMarked;
