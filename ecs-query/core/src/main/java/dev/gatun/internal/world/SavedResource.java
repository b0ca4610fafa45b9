package dev.gatun.internal.world;

import dev.gatun.error.StateError;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.state.object.Mismatches;
import dev.gatun.internal.state.object.ObjectHash;
import dev.gatun.internal.state.object.ObjectValues;
import dev.gatun.internal.state.object.Tree;
import dev.gatun.memory.bits.Hashes;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A resource as a file had it. A null value stands for one that was removed. */
record SavedResource(String name, @Nullable Tree value, boolean lossesAccepted) {
  void save(StateBuffer out) {
    if (out.isPortable()) {
      out.putObject(name);
      out.putObject(value);
      out.putLong(0);
    } else {
      out.putObject(this);
      out.putObject(null);
    }
  }

  long hash(ObjectValues objects) {
    return value == null ? 0 : Hashes.mix(ObjectHash.of(objects, value, Tree.class), name);
  }

  /** Returns the value as an object of the type, or throws if that would lose some of it. */
  @Nullable Object read(ObjectValues objects, Class<?> type) {
    if (value == null) {
      return null;
    }
    String subtype = objects.unknownSubtype(value, type);
    if (subtype != null) {
      throw StateError.NO_CODEC.exception(
          "The resource %s was saved as a %s, which this world has not met. Set its codec or ask for that class first, or replace it with setResource."
              .formatted(type.getName(), subtype));
    }
    Set<String> losses = new LinkedHashSet<>();
    Object read = objects.thaw(value, type, losses::add);
    if (!losses.isEmpty() && !lossesAccepted) {
      throw StateError.LOSSY_RESOURCE.exception(
          "The saved resource %s cannot be read whole, and stays as it was saved:\n  %s\nMend these, or load with acceptLosses(), or replace it with setResource."
              .formatted(type.getName(), String.join("\n  ", losses)));
    }
    losses.forEach(Mismatches.LOGGED::lost);
    return read;
  }
}
