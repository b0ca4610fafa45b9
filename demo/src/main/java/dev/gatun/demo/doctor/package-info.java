/** Checks a machine's GPUs with known pictures, and writes one file for a bug report. */
@NullMarked
package dev.gatun.demo.doctor;

import org.jspecify.annotations.NullMarked;
