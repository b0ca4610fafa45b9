package dev.gatun.system;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes an {@link Each} system visit its entities one at a time, in an order that is drawn anew for
 * each run from the world's seed. Each sees what the earlier ones did, commands included. One that
 * was despawned or ceased to match before its turn does not act, and newborns wait for the next
 * run. The system runs alone, as scalar code, after the commands of earlier systems are applied.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Shuffled {}
