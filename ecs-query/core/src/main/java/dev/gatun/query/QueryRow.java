package dev.gatun.query;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a record of views a query, whose results then have names. Its fields are views, {@code
 * Optional} views and {@link EntityRef}. Filters go on the record.
 *
 * {@snippet :
 * @QueryRow
 * @Without(Frozen.class)
 * record Mover(EntityRef entity, PositionMut position, VelocityRef velocity) {}
 * }
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface QueryRow {}
