/** The one way by which an add-on gets behind a world or a schedule. */
@NullMarked
package dev.gatun.internal.addon;

import org.jspecify.annotations.NullMarked;
