package dev.gatun.bench.compare.gatun;

import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;

/** The components of the jobs, beside the position and velocity of the motion kernels. */
final class Components {
  private Components() {}

  @Component
  record Health(int points) {}

  @Component(storage = Storage.SPARSE)
  record SparseHealth(int points) {}

  @Component(storage = Storage.PACKED)
  record PackedPosition(float x, float y, float z) {}

  @Component(storage = Storage.SPARSE)
  record SparsePosition(float x, float y, float z) {}

  /** Returns a new kind of component with one number. */
  static ComponentType<Struct> number(String name) {
    return ComponentType.builder(name, Layout.builder().add("value", FieldType.FLOAT).build())
        .build();
  }
}
