package dev.gatun.schedule;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.schedule.model.Access;
import dev.gatun.internal.schedule.model.Methods;
import dev.gatun.internal.schedule.model.Use;
import dev.gatun.memory.bits.Internal;
import dev.gatun.spi.SystemDescriptor;
import java.util.List;

/**
 * What a system touches in a world. A resource or a heap component that it declares as read counts
 * as written if its bytecode changes it. What it writes is not listed again as read.
 *
 * @param reads the components that it reads, or watches for changes
 * @param writes the components that it writes
 * @param resourcesRead the resources that it or its conditions read
 * @param resourcesWritten the resources that it changes, replaces or reduces into
 * @param eventsRead the events that it receives
 * @param eventsSent the events that it sends
 * @param exclusive whether it runs alone, and may touch anything
 */
public record SystemAccess(
    List<ComponentType<?>> reads,
    List<ComponentType<?>> writes,
    List<Class<?>> resourcesRead,
    List<Class<?>> resourcesWritten,
    List<ComponentType<?>> eventsRead,
    List<ComponentType<?>> eventsSent,
    boolean exclusive) {

  /** Returns the access of an annotated method. It needs no world. */
  public static SystemAccess of(SystemDescriptor method) {
    return of(Access.of(Methods.define(method), null));
  }

  /**
   * Lists what a system uses.
   *
   * @hidden
   */
  @Internal
  @SuppressWarnings("exports")
  public static SystemAccess of(Access access) {
    return new SystemAccess(
        subjects(access, Use.Kind.COMPONENT, false),
        subjects(access, Use.Kind.COMPONENT, true),
        subjects(access, Use.Kind.RESOURCE, false),
        subjects(access, Use.Kind.RESOURCE, true),
        subjects(access, Use.Kind.EVENT, false),
        subjects(access, Use.Kind.EVENT, true),
        access.isExclusive());
  }

  @SuppressWarnings("unchecked") // The kind decides the class of the subjects.
  private static <T> List<T> subjects(Access access, Use.Kind kind, boolean writes) {
    List<T> written = writes || kind == Use.Kind.EVENT ? List.of() : subjects(access, kind, true);
    return access.uses().stream()
        .filter(use -> use.kind() == kind && use.writes() == writes)
        .map(use -> (T) use.subject())
        .filter(subject -> !written.contains(subject))
        .distinct()
        .toList();
  }
}
