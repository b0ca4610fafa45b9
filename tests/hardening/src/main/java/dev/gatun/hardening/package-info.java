/** What the fuzz targets and the soak share. */
@NullMarked
package dev.gatun.hardening;

import org.jspecify.annotations.NullMarked;
