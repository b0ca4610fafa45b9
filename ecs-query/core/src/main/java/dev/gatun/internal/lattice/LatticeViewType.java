package dev.gatun.internal.lattice;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.spi.LatticeViewOf;
import org.jspecify.annotations.Nullable;

/** What a generated view of a lattice shows, and what it does. */
public record LatticeViewType(ComponentType<?> component, LatticeViewOf.Kind kind) {
  /** Returns null for a class that is no view of a lattice. */
  public static @Nullable LatticeViewType find(Class<?> type) {
    LatticeViewOf view = type.getAnnotation(LatticeViewOf.class);
    return view == null ? null : new LatticeViewType(ComponentType.of(view.value()), view.kind());
  }

  public boolean writes() {
    return kind == LatticeViewOf.Kind.WRITE || kind == LatticeViewOf.Kind.DEPOSITS;
  }

  /** Returns a view over what its kind is made from. */
  public Object newView(Object source) {
    return requireNonNull(requireNonNull(component.descriptor()).newLatticeView(kind, source));
  }
}
