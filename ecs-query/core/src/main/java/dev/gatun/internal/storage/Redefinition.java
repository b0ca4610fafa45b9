package dev.gatun.internal.storage;

import dev.gatun.component.ComponentType;
import dev.gatun.error.ComponentError;
import dev.gatun.memory.Storage;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;

/**
 * A further definition of a name that a world knows. It may give the defaults or requirements that
 * the earlier ones left out, as a save's definition does, and may contradict nothing.
 */
record Redefinition(
    StoredType known, ComponentType<?> other, boolean givesDefaults, boolean givesRequirements) {

  /** Compares the definitions, and throws if they contradict each other. */
  static Redefinition of(StoredType known, ComponentType<?> other) {
    checkSameStorage(known.type(), other);
    List<String> required = namesOf(known.requirements());
    List<String> otherRequired = namesOf(other.requirements());
    if (!required.isEmpty() && !otherRequired.isEmpty() && !required.equals(otherRequired)) {
      throw collision(other, "requiring " + required, "requiring " + otherRequired);
    }
    boolean states = statesDefaults(other);
    boolean stated = states && statesDefaults(known.defaults());
    if (stated && known.defaults().newStruct().memory().mismatch(other.newStruct().memory()) >= 0) {
      throw collision(
          other, "with the default " + known.defaults().newStruct(), "with " + other.newStruct());
    }
    return new Redefinition(
        known, other, states && !stated, required.isEmpty() && !otherRequired.isEmpty());
  }

  private static void checkSameStorage(ComponentType<?> known, ComponentType<?> other) {
    boolean same =
        known.descriptor() == null
            && other.descriptor() == null
            && Objects.equals(known.archetype(), other.archetype())
            && known.layout().equals(other.layout())
            && known.storage() == other.storage()
            && known.isTracked() == other.isTracked()
            && known.stableId() == other.stableId();
    if (!same) {
      throw collision(
          known,
          "as %s %s".formatted(known.storage(), known.layout()),
          "as %s %s".formatted(other.storage(), other.layout()));
    }
  }

  private static boolean statesDefaults(ComponentType<?> type) {
    if (type.storage() == Storage.HEAP) {
      return false;
    }
    MemorySegment bytes = type.newStruct().memory();
    return bytes.mismatch(MemorySegment.ofArray(new byte[(int) bytes.byteSize()])) >= 0;
  }

  private static List<String> namesOf(List<ComponentType<?>> types) {
    return types.stream().map(ComponentType::name).distinct().sorted().toList();
  }

  private static RuntimeException collision(ComponentType<?> type, String first, String second) {
    return ComponentError.TYPE_COLLISION.exception(
        "%s is defined twice: %s, and %s. Use the first definition, or rename one."
            .formatted(type.name(), first, second));
  }
}
