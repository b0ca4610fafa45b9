/** The codes of failures in experiments. */
@NullMarked
package dev.gatun.experiment.error;

import org.jspecify.annotations.NullMarked;
