/** Bodies from a file under their mutual gravity, summed directly in double precision. */
@NullMarked
package dev.gatun.demo.nbody;

import org.jspecify.annotations.NullMarked;
