package dev.gatun.component;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Leaves a resource, an event, a heap component's value or a system's own state out of the state
 * hash, snapshots and saves. It holds for subclasses too. A restore or a load leaves such events,
 * and the places of their readers, as they are. On a component that is stored off the heap, it is a
 * compile error.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Transient {}
