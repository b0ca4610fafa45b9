package dev.gatun.system;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Promises that no row of a system touches what another row writes in static state, in a resource
 * or in the system's own object. Its rows may then be split. It is still ordered against the other
 * systems that touch those things.
 *
 * {@snippet :
 * record Heights(float[] bySlot) {}
 *
 * @Each
 * @DisjointWrites
 * static void export(SlotRef slot, PlaceRef place, Heights heights) {
 *   heights.bySlot()[slot.index()] = place.y();
 * }
 * }
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface DisjointWrites {}
