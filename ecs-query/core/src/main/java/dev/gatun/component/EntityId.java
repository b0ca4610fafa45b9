package dev.gatun.component;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a {@code long} as an entity. Commands, clones and scenes remap such fields. As a parameter
 * of an {@code @Each} method, it is the entity that is being visited.
 *
 * <p>In a heap component, or a record inside one, it may also mark an array, a collection or an
 * {@code Optional} of ids. On a map it means the keys if those are {@code Long}, and else the
 * values.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.PARAMETER})
public @interface EntityId {}
