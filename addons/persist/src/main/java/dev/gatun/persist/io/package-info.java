/** Checksummed blocks, and files that are replaced whole. */
@NullMarked
package dev.gatun.persist.io;

import org.jspecify.annotations.NullMarked;
