/** State outside the tables, and the form in which it is saved. */
@NullMarked
package dev.gatun.internal.state;

import org.jspecify.annotations.NullMarked;
