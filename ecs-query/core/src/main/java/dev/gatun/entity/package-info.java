/** The callbacks that calls on entities take. */
@NullMarked
package dev.gatun.entity;

import org.jspecify.annotations.NullMarked;
