/** Entities: their ids, names, parents, relations and prefabs. */
@NullMarked
package dev.gatun.examples.entities;

import org.jspecify.annotations.NullMarked;
