package dev.gatun.memory.bits;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a member of an exported type that is public only because another package of the engine uses
 * it. The API baseline leaves it out; give it a {@code hidden} tag so that Javadoc does too.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.FIELD})
public @interface Internal {}
