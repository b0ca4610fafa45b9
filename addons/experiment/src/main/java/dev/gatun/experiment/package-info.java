/** Models, the recorder and parameter sweeps. */
@NullMarked
package dev.gatun.experiment;

import org.jspecify.annotations.NullMarked;
