package dev.gatun.system;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Promises that a system does not change an object resource, so that others may read it at the same
 * time. Without it, an object counts as written and a record as read. On a type, it holds for every
 * parameter of that type. A system whose bytecode changes the resource all the same counts as
 * writing it.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.PARAMETER, ElementType.TYPE})
public @interface ReadOnly {}
