package dev.gatun.internal.schedule.model;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.world.ResourceKeys;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One use of one thing that systems share.
 *
 * @param scope the entities that it is limited to, if any
 */
public record Use(Kind kind, Object subject, boolean writes, @Nullable TableFilter scope) {
  /** The kinds of thing, which decide what the subject is. */
  public enum Kind {
    /** A component type. */
    COMPONENT,
    /** An event type. */
    EVENT,
    /** The component type of a lattice. */
    LATTICE,
    /** The class that names a contest. */
    CLAIMS,
    /** A resource's class. */
    RESOURCE,
    /** A method's receiver, or an object that a lambda captured. */
    OBJECT,
    /** A static field with all that it leads to, or an enum's class for its constants' fields. */
    STATIC,
    /** The class of an object that is reached through another thing, and may be a resource too. */
    NESTED
  }

  /** Two uses can overlap only if a key of one is among the conflict keys of the other. */
  public record Key(Kind kind, Object name) {
    // A record's own methods would each cost a new JVM milliseconds to link.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key && kind == key.kind && name.equals(key.name);
    }

    @Override
    public int hashCode() {
      return 31 * kind.hashCode() + name.hashCode();
    }
  }

  /** Returns the keys under which this use is found. */
  public List<Key> keys() {
    List<Key> keys = new ArrayList<>();
    for (Class<?> type : aliases()) {
      keys.add(new Key(Kind.NESTED, type));
    }
    if (kind != Kind.NESTED) {
      keys.add(ownKey());
    }
    return keys;
  }

  /** Returns the keys of the uses that this one may overlap. */
  public List<Key> conflictKeys() {
    List<Key> keys = new ArrayList<>();
    for (Class<?> type : aliases()) {
      keys.add(new Key(Kind.RESOURCE, type));
    }
    if (kind == Kind.RESOURCE) {
      keys.add(new Key(Kind.NESTED, resource()));
    }
    if (kind != Kind.NESTED) {
      keys.add(ownKey());
    }
    return keys;
  }

  @SuppressWarnings("ReferenceEquality") // Objects that are equal are still separate state.
  boolean overlaps(Use other) {
    if (kind != other.kind) {
      return mayBeResourceOf(other) || other.mayBeResourceOf(this);
    } else if (subject instanceof ComponentType<?> type
        && other.subject instanceof ComponentType<?> otherType) {
      // The stamps of a component outside the tables belong to all of its entities.
      return type.stableId() == otherType.stableId()
          && (scope == null
              || other.scope == null
              || !type.storage().isInTables()
              || !scope.isDisjointFrom(other.scope));
    }
    return switch (kind) {
      case RESOURCE -> resource() == other.resource();
      case STATIC -> subject.equals(other.subject);
      case NESTED -> false;
      default -> subject == other.subject;
    };
  }

  String label() {
    return switch (kind) {
      case COMPONENT -> subject.toString();
      case EVENT -> "the event " + subject;
      case LATTICE -> "the lattice of " + subject;
      case CLAIMS -> "the claims " + nameOf((Class<?>) subject);
      case RESOURCE, NESTED -> "the resource " + nameOf((Class<?>) subject);
      case OBJECT -> "the state of one " + nameOf(subject.getClass());
      case STATIC ->
          subject instanceof Field field
              ? "the static field " + nameOf(field.getDeclaringClass()) + "." + field.getName()
              : "the constants of " + nameOf((Class<?>) subject);
    };
  }

  private Key ownKey() {
    return new Key(
        kind,
        switch (kind) {
          case COMPONENT, EVENT, LATTICE -> ((ComponentType<?>) subject).stableId();
          case RESOURCE -> resource();
          case OBJECT -> System.identityHashCode(subject);
          case STATIC, NESTED, CLAIMS -> subject;
        });
  }

  private Class<?> resource() {
    return ResourceKeys.of((Class<?>) subject);
  }

  /** An object that a system has by other means may be in the world as well. */
  private boolean mayBeResourceOf(Use other) {
    return other.kind == Kind.RESOURCE && aliases().contains(other.resource());
  }

  /** Returns the classes of the resources that the subject may be. */
  private List<Class<?>> aliases() {
    List<Class<?>> types = new ArrayList<>();
    if (kind == Kind.OBJECT || kind == Kind.NESTED) {
      types.add(kind == Kind.OBJECT ? subject.getClass() : (Class<?>) subject);
    }
    for (int i = 0; i < types.size(); i++) {
      types.addAll(List.of(types.get(i).getInterfaces()));
      if (types.get(i).getSuperclass() != null) {
        types.add(types.get(i).getSuperclass());
      }
    }
    return types;
  }

  /** The name of a lambda's class differs from run to run. */
  private static String nameOf(Class<?> type) {
    if (type.isHidden()) {
      return "lambda";
    }
    return type.isAnonymousClass() ? type.getName() : type.getSimpleName();
  }
}
