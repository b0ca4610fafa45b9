package dev.gatun.codegen.system;

import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.Mirrors;
import javax.lang.model.element.ExecutableElement;

/** The kind of system or record that declares a list of views. */
enum DeclarationKind {
  EACH("@Each"),
  EACH_CHUNK("@EachChunk"),
  ONCE("@Once"),
  QUERY_ROW("@QueryRow");

  private final String annotation;

  DeclarationKind(String annotation) {
    this.annotation = annotation;
  }

  static DeclarationKind of(ExecutableElement system) {
    return Mirrors.has(system, Api.EACH)
        ? EACH
        : Mirrors.has(system, Api.EACH_CHUNK) ? EACH_CHUNK : ONCE;
  }

  /** Returns whether there is a current entity. */
  boolean hasRow() {
    return this == EACH || this == QUERY_ROW;
  }

  @Override
  public String toString() {
    return annotation;
  }
}
