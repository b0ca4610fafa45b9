/** Snapshots, saves, scenes and exports. */
@NullMarked
package dev.gatun.examples.saving;

import org.jspecify.annotations.NullMarked;
