/** The command line of the demo, and its list of scenes. */
@NullMarked
package dev.gatun.demo;

import org.jspecify.annotations.NullMarked;
