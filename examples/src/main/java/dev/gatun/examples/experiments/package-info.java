/** Models, the recorder and sweeps. */
@NullMarked
package dev.gatun.examples.experiments;

import org.jspecify.annotations.NullMarked;
