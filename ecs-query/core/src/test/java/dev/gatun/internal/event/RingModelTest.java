package dev.gatun.internal.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.internal.state.Origin;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.Budget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** A ring with a short backlog, against a list whose every send looks at every reader. */
class RingModelTest {
  private static final Layout NUMBER = Layout.builder().add("n", FieldType.LONG).build();

  private static final class Reading {
    int position;
    long missed;
    int idleTicks;
    boolean drops;
    boolean unreported;

    Reading copy() {
      Reading copy = new Reading();
      copy.position = position;
      copy.missed = missed;
      copy.idleTicks = idleTicks;
      copy.drops = drops;
      copy.unreported = unreported;
      return copy;
    }
  }

  private static final class Run implements AutoCloseable {
    final SplittableRandom random;
    final boolean bounded;
    final int backlog;
    final ComponentType<Struct> type;
    final Budget budget = new Budget(Long.MAX_VALUE);
    final StateBuffer snapshot = new StateBuffer("events", budget, false, Origin.MEMORY);
    final Ring ring;
    final List<EventReader<Struct>> open = new ArrayList<>();
    final Map<EventReader<Struct>, Reading> readings = new HashMap<>();
    final Map<EventReader<Struct>, Reading> savedReadings = new HashMap<>();
    List<Long> sent = new ArrayList<>();
    List<Long> savedSent = List.of();
    int unclaimed;
    int savedOldest;
    long tick;

    Run(long seed) {
      random = new SplittableRandom(seed);
      bounded = random.nextInt(4) == 0;
      backlog = random.nextInt(1, 70);
      ComponentType.Builder builder = ComponentType.builder("Numbered", NUMBER);
      type = (bounded ? builder.event(backlog) : builder.event()).build();
      ring = new Ring(type, backlog, budget, () -> tick);
      capture();
    }

    void step() {
      switch (random.nextInt(20)) {
        case 0, 1 -> openReader();
        case 2, 3, 4, 5, 6 -> send(random.nextInt(random.nextBoolean() ? 8 : 200));
        case 7, 8, 9 -> tick();
        case 10 -> capture();
        case 11 -> restore();
        case 12 -> ring.trim();
        default -> {
          if (!open.isEmpty()) {
            use(open.get(random.nextInt(open.size())));
          }
        }
      }
      assertThat(ring.oldestUnread()).isEqualTo(oldest());
    }

    void use(EventReader<Struct> reader) {
      Reading reading = readings.get(reader);
      switch (random.nextInt(16)) {
        case 0 -> {
          assertThat(reader.missed()).isEqualTo(reading.missed);
          reading.missed = 0;
          reading.drops = true;
          reading.unreported = false;
        }
        case 1 -> {
          reader.close();
          open.remove(reader);
          readings.remove(reader);
          unclaimed = Math.max(reading.position, sent.size() - backlog);
        }
        case 2 -> {
          abandon(reader);
          return;
        }
        case 3, 4 -> reader.markInUse();
        case 5 -> assertThat(reader.pending()).isEqualTo(sent.size() - reading.position);
        default -> read(reader, reading, random.nextInt(1, 300));
      }
      reading.idleTicks = 0;
    }

    void read(EventReader<Struct> reader, Reading reading, int most) {
      if (reading.unreported && !bounded) {
        assertThatThrownBy(reader::next).hasMessageStartingWith("E319");
      } else if (reading.unreported) {
        // Spares the log its warning.
        assertThat(reader.missed()).isEqualTo(reading.missed);
        reading.missed = 0;
      }
      reading.unreported = false;
      List<Long> got = new ArrayList<>();
      while (got.size() < most && reader.next()) {
        got.add(reader.get().getLong("n"));
      }
      int end = Math.min(sent.size(), reading.position + most);
      assertThat(got).isEqualTo(sent.subList(reading.position, end));
      reading.position = end;
    }

    void openReader() {
      Reading reading = new Reading();
      reading.position = oldest();
      EventReader<Struct> reader = new EventReader<>(type, ring, AccessScope.NONE);
      reader.attach();
      open.add(reader);
      readings.put(reader, reading);
    }

    /** Does what the garbage collector would. The model keeps the reader, and never reads it. */
    void abandon(EventReader<Struct> reader) {
      tick();
      tick();
      send(1);
      open.remove(reader);
      try (StateBuffer state = new StateBuffer("events", budget, false, Origin.MEMORY)) {
        ring.save(state);
        while (state.hasObjects()) {
          if (state.getObject() instanceof ReadPosition place && place.refersTo(reader)) {
            place.clear();
          }
        }
      }
    }

    void send(int count) {
      ring.reserve(random.nextBoolean() ? count : 0);
      for (int i = 0; i < count; i++) {
        sent.add(random.nextLong());
        long offset = ring.append();
        Segments.setLong(ring.memory(), offset, sent.getLast());
        unclaimed = Math.max(unclaimed, sent.size() - backlog);
        for (Reading reading : readings.values()) {
          int lost = sent.size() - backlog - reading.position;
          if (lost > 0 && (bounded || reading.drops || reading.idleTicks >= 2)) {
            reading.position += lost;
            reading.missed += lost;
            reading.unreported = bounded || !reading.drops;
          }
        }
      }
    }

    void tick() {
      tick++;
      readings.values().forEach(reading -> reading.idleTicks++);
    }

    void capture() {
      ring.save(snapshot.clear());
      savedSent = List.copyOf(sent);
      savedOldest = oldest();
      savedReadings.clear();
      readings.forEach((reader, reading) -> savedReadings.put(reader, reading.copy()));
    }

    void restore() {
      ring.load(snapshot.rewind(), false);
      ring.load(snapshot.rewind(), true);
      sent = new ArrayList<>(savedSent);
      unclaimed = savedOldest;
      readings.replaceAll((reader, before) -> {
        Reading fresh = new Reading();
        fresh.position = savedOldest;
        fresh.drops = before.drops;
        Reading restored = savedReadings.getOrDefault(reader, fresh).copy();
        restored.unreported |= bounded && restored.missed > 0;
        return restored;
      });
      if (open.size() < readings.size()) {
        tick();
        tick();
      }
    }

    int oldest() {
      return readings.values().stream().mapToInt(each -> each.position).min().orElse(unclaimed);
    }

    @Override
    public void close() {
      snapshot.close();
      ring.close();
    }
  }

  @Property(tries = 300)
  void readersGetWhatTheModelKeepsForThem(@ForAll long seed) {
    try (Run run = new Run(seed)) {
      for (int i = 0; i < 300; i++) {
        run.step();
      }
    }
  }
}
