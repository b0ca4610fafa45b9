package dev.gatun.codegen.source;

import dev.gatun.error.ErrorCode;

/** The mistakes that the processor reports. */
public enum CompileError implements ErrorCode {
  /** An annotation is on the wrong kind of type, or a type has two roles. */
  WRONG_KIND_OF_TYPE(1001),
  /** A type or method has type parameters. */
  GENERIC(1002),
  /** Generated code cannot reach a type or method. */
  INACCESSIBLE(1003),
  /** A field's type has no fixed layout. */
  UNSUPPORTED_FIELD(1004),
  /** A record or archetype contains itself. */
  RECURSIVE(1005),
  /** A type has too many bytes, fields or levels. */
  TOO_LARGE(1006),
  /** An array or string has no size, or one below one. */
  MISSING_SIZE(1007),
  /** An annotation is where it would have no effect. */
  MISPLACED_ANNOTATION(1008),
  /** Two generated methods, constants or classes would have one name. */
  NAME_CLASH(1009),
  /** A default factory has the wrong shape. */
  BAD_DEFAULT(1010),
  /** An annotation or archetype names a type that is not a component. */
  NOT_A_COMPONENT(1011),
  /** An annotation's value is out of range, or does not suit the type. */
  BAD_OPTION(1012),
  /** Two types pin the same id. */
  ID_COLLISION(1013),
  /** An archetype has a component twice. */
  DUPLICATE_COMPONENT(1014),
  /** A view is needed that was not generated. */
  NO_SUCH_VIEW(1015),
  /** A method cannot be a system. */
  BAD_SYSTEM(1016),
  /** A parameter or query field cannot be supplied there. */
  BAD_PARAMETER(1017),
  /** Two views show one component, and one of them writes. */
  ALIASED_ACCESS(1018),
  /** Filters rule each other out. */
  CONTRADICTORY_FILTERS(1019),
  /** A system or query asks for a component that one of its archetypes lacks. */
  NOT_IN_ARCHETYPE(1020),
  /** A generated file could not be written. */
  CANNOT_WRITE(1021),
  /** An {@code @At} names no single entity field, or a fifth end. */
  BAD_END(1022);

  private final int number;

  CompileError(int number) {
    this.number = number;
  }

  @Override
  public int number() {
    return number;
  }
}
