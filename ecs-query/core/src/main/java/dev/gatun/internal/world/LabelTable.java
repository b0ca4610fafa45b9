package dev.gatun.internal.world;

import static java.util.Objects.requireNonNull;

import dev.gatun.entity.Subscription;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.state.Labels;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** A world's labels. A snapshot holds only a reference to the loaded ones, which never change. */
public final class LabelTable implements Labels, SavedState {
  private record Loaded(Map<String, String> byId) {}

  private static final Loaded NONE = new Loaded(Map.of());

  private final Map<String, String> own = new HashMap<>();
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private volatile Loaded loaded = NONE;
  private volatile boolean everLoaded;
  private long version;

  @Override
  public synchronized void put(String id, String label) {
    own.put(requireNonNull(id, "The id is null"), requireNonNull(label, "The label is null"));
  }

  @Override
  public Map<String, String> loaded() {
    return loaded.byId;
  }

  @Override
  public synchronized void forget(Predicate<String> unused) {
    Map<String, String> kept = new HashMap<>(loaded.byId);
    if (kept.keySet().removeIf(unused)) {
      replace(kept);
    }
  }

  @Override
  public Subscription afterLoad(Runnable listener) {
    if (everLoaded) {
      listener.run();
    }
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  /** Tells the listeners that a load is complete. */
  public void announceLoad() {
    everLoaded = true;
    listeners.forEach(Runnable::run);
  }

  @Override
  public String name() {
    return "labels";
  }

  @Override
  public long hash() {
    return 0;
  }

  @Override
  public synchronized long version() {
    return version;
  }

  @Override
  public synchronized void save(StateBuffer out) {
    if (!out.isPortable()) {
      out.putObject(loaded);
      return;
    }
    Map<String, String> all = new TreeMap<>(own);
    all.putAll(loaded.byId);
    all.forEach((id, label) -> {
      out.putObject(id);
      out.putObject(label);
    });
  }

  @Override
  public void prepare(StateBuffer in) {
    if (in.isPortable()) {
      var _ = read(in);
    }
  }

  @Override
  public synchronized void restore(StateBuffer in) {
    if (in.isPortable()) {
      replace(read(in));
    } else {
      loaded = in.isEmpty() ? NONE : in.getObject(Loaded.class);
      version++;
    }
  }

  private static Map<String, String> read(StateBuffer in) {
    Map<String, String> labels = new HashMap<>();
    while (in.hasObjects()) {
      in.check(labels.put(in.getObject(String.class), in.getObject(String.class)) == null);
    }
    return labels;
  }

  private void replace(Map<String, String> labels) {
    // Not Map.copyOf, which takes quadratic time if a file's ids collide.
    loaded = new Loaded(Collections.unmodifiableMap(labels));
    version++;
  }

  @Override
  public synchronized void close() {
    own.clear();
    listeners.clear();
    loaded = NONE;
  }
}
