/** What a system is and what it touches, apart from any world. */
@NullMarked
package dev.gatun.internal.schedule.model;

import org.jspecify.annotations.NullMarked;
