/** What connects and identifies entities: parents, general relations and names. */
@NullMarked
package dev.gatun.relation;

import org.jspecify.annotations.NullMarked;
