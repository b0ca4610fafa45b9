/** JSON scenes and CSV. */
@NullMarked
package dev.gatun.persist.text;

import org.jspecify.annotations.NullMarked;
