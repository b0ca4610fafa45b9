/** The options, progress and summary of a sweep of a scene. */
@NullMarked
package dev.gatun.demo.sweep;

import org.jspecify.annotations.NullMarked;
