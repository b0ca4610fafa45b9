package dev.gatun.system;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a method a system that runs for each matching chunk. It takes whole columns, such as {@code
 * PositionColumns.Mut}, and the {@code Chunk} for the number of rows.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface EachChunk {}
