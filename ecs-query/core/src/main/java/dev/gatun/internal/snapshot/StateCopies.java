package dev.gatun.internal.snapshot;

import dev.gatun.internal.state.Origin;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.table.TableCopy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Copies of a world's {@link SavedState}s. Sides are as in {@link TableCopy}. */
final class StateCopies implements AutoCloseable {
  private final Budget budget;
  private final Origin origin;
  private final List<Copy> copies = new ArrayList<>();

  private static final class Copy {
    final StateBuffer buffer;
    final long[] versions = {SavedState.UNVERSIONED, SavedState.UNVERSIONED};
    boolean stale;

    Copy(StateBuffer buffer) {
      this.buffer = buffer;
    }

    boolean isCurrent(SavedState state, int side) {
      return versions[side] != SavedState.UNVERSIONED && versions[side] == state.version();
    }
  }

  StateCopies(Budget budget, Origin origin) {
    this.budget = budget;
    this.origin = origin;
  }

  void capture(WorldCore core, int side) {
    List<SavedState> states = core.store().states();
    for (int i = 0; i < copies.size(); i++) {
      copies.get(i).stale = true;
    }
    for (int i = 0; i < states.size(); i++) {
      SavedState state = states.get(i);
      Copy copy = copyOf(state);
      copy.stale = false;
      if (!copy.isCurrent(state, side)) {
        Arrays.fill(copy.versions, SavedState.UNVERSIONED);
        state.save(copy.buffer.clear());
        copy.versions[side] = state.version();
      }
    }
    for (int i = 0; i < copies.size(); i++) {
      if (copies.get(i).stale) {
        copies.get(i).buffer.clear();
        Arrays.fill(copies.get(i).versions, SavedState.UNVERSIONED);
      }
    }
  }

  void prepare(WorldCore core, int side) {
    for (int i = 0; i < copies.size(); i++) {
      StateBuffer buffer = copies.get(i).buffer;
      buffer.check(buffer.isEmpty() || core.store().state(buffer.name()) != null);
    }
    List<SavedState> states = core.store().states();
    for (int i = 0; i < states.size(); i++) {
      Copy copy = copyOf(states.get(i));
      copy.stale = !copy.isCurrent(states.get(i), side);
      if (copy.stale) {
        states.get(i).prepare(copy.buffer.rewind());
      }
    }
  }

  void restore(WorldCore core, int side) {
    List<SavedState> states = core.store().states();
    for (int i = 0; i < states.size(); i++) {
      Copy copy = copyOf(states.get(i));
      if (copy.stale) {
        states.get(i).restore(copy.buffer.rewind());
        copy.versions[side] = states.get(i).version();
      }
    }
  }

  void forget(int side) {
    copies.forEach(copy -> copy.versions[side] = SavedState.UNVERSIONED);
  }

  @Override
  public void close() {
    copies.forEach(copy -> copy.buffer.close());
    copies.clear();
  }

  private Copy copyOf(SavedState state) {
    for (int i = 0; i < copies.size(); i++) {
      if (copies.get(i).buffer.name().equals(state.name())) {
        return copies.get(i);
      }
    }
    copies.add(new Copy(new StateBuffer(state.name(), budget, false, origin)));
    return copies.getLast();
  }
}
