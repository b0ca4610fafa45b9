/** Draws means and their spread as SVG. */
@NullMarked
package dev.gatun.experiment.chart;

import org.jspecify.annotations.NullMarked;
