package dev.gatun.internal.world;

import dev.gatun.internal.command.StoredInResources;
import dev.gatun.internal.state.object.ObjectValues;
import dev.gatun.internal.storage.Failures;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The resources that can hold entity fields, and the replacing of provisional ids in them. */
final class ResourceIds implements StoredInResources {
  private final List<ResourceEntry<?>> entries = new ArrayList<>();

  void follow(ResourceEntry<?> entry) {
    if (ObjectValues.mayHoldIds(entry.type())) {
      entries.add(entry);
    }
  }

  @Override
  public @Nullable Throwable replaceIds(
      LongUnaryOperator ids, boolean all, @Nullable Throwable failure) {
    for (int i = 0; i < entries.size(); i++) {
      try {
        if (all || entries.get(i).written) {
          replaceIds(entries.get(i), ids);
        }
      } catch (RuntimeException e) {
        failure = Failures.join(failure, e);
      }
    }
    return failure;
  }

  @Override
  public void markSearched() {
    for (int i = 0; i < entries.size(); i++) {
      entries.get(i).written = false;
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private static <T> void replaceIds(ResourceEntry<T> entry, LongUnaryOperator ids) {
    if (entry.peek() instanceof Record value) {
      Object replaced = ObjectValues.replaceIds(value, ids);
      if (replaced != value) {
        entry.swap(replaced);
      }
    }
  }
}
