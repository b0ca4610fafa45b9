package dev.gatun.codegen.source;

import com.palantir.javapoet.ClassName;
import java.util.Arrays;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** What an annotation makes of a type. */
public enum Role {
  COMPONENT,
  EVENT,
  RESOURCE,
  ARCHETYPE,
  QUERY_ROW,
  /** The type has methods that are systems. */
  SYSTEMS;

  /** The annotations that make a method a system. */
  public static final List<ClassName> SYSTEM_KINDS =
      List.of(Api.EACH, Api.EACH_CELL, Api.EACH_CHUNK, Api.ONCE);

  /** Returns all of a type's roles. */
  public static List<Role> of(TypeElement type) {
    return Arrays.stream(values()).filter(role -> role.isOf(type)).toList();
  }

  public static boolean isSystem(Element method) {
    return SYSTEM_KINDS.stream().anyMatch(kind -> Mirrors.has(method, kind));
  }

  public boolean isOf(TypeElement type) {
    return switch (this) {
      case COMPONENT -> Mirrors.has(type, Api.COMPONENT);
      case EVENT -> Mirrors.has(type, Api.EVENT);
      case RESOURCE -> Mirrors.has(type, Api.RESOURCE);
      case ARCHETYPE -> Mirrors.has(type, Api.ARCHETYPE);
      case QUERY_ROW -> Mirrors.has(type, Api.QUERY_ROW);
      case SYSTEMS -> type.getEnclosedElements().stream().anyMatch(Role::isSystem);
    };
  }
}
