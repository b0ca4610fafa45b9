/**
 * What generated code calls and implements. Programs only pass its {@link
 * dev.gatun.spi.SystemDescriptor}s on to a schedule.
 */
@NullMarked
package dev.gatun.spi;

import org.jspecify.annotations.NullMarked;
