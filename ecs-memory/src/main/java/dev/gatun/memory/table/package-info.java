/** Tables, chunks, sparse sets, the entity index and leases. */
@NullMarked
package dev.gatun.memory.table;

import org.jspecify.annotations.NullMarked;
