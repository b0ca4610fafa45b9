/** Finding and visiting entities. */
@NullMarked
package dev.gatun.examples.queries;

import org.jspecify.annotations.NullMarked;
