/** Dense fields of a record over the cells of a space. */
@NullMarked
package dev.gatun.lattice;

import org.jspecify.annotations.NullMarked;
