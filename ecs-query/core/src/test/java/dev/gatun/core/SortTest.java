package dev.gatun.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.Component;
import dev.gatun.memory.Storage;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SortTest {
  private static final double[] ODD = {Double.NaN, 0.0, -0.0, Double.NEGATIVE_INFINITY, 1e300};

  @Component(tracked = true)
  record Keys(int small, long wide, float near, double exact, byte tiny) {}

  @Component(storage = Storage.PACKED)
  record Parcel(byte mark, float weight) {}

  @Component(storage = Storage.SPARSE)
  record Rare(int value) {}

  static Stream<Arguments> fields() {
    return Stream.of(
        Arguments.of("small", Comparator.comparingInt(Keys::small)),
        Arguments.of("wide", Comparator.comparingLong(Keys::wide)),
        Arguments.of("near", Comparator.comparingDouble(Keys::near)),
        Arguments.of("exact", Comparator.comparingDouble(Keys::exact)));
  }

  @ParameterizedTest
  @MethodSource("fields")
  void itIsAStableSortThatKeepsIdsAndValues(String field, Comparator<Keys> order) {
    try (World world = World.create()) {
      Map<Long, Keys> values = fill(world);
      List<Long> expected = rows(world);
      expected.sort(Comparator.comparing(values::get, order));

      world.sort(Keys.class, field);

      assertThat(rows(world)).isEqualTo(expected);
      values.forEach((entity, keys) -> {
        assertThat(world.get(entity, Keys.class)).isEqualTo(keys);
        assertThat(world.get(entity, Parcel.class)).isEqualTo(parcelOf(keys));
      });
    }
  }

  @Test
  void aPackedFieldIsAKeyToo() {
    try (World world = World.create()) {
      var _ = fill(world);
      world.sort(Parcel.class, "weight");
      assertThat(rows(world).stream().map(entity -> world.get(entity, Parcel.class).weight()))
          .isSorted();
    }
  }

  @Test
  void aChangeThatWaitsIsStillSeenAndNoOtherIs() {
    try (World world = World.create()) {
      var _ = fill(world);
      Query<Row> changed = world.query(QuerySpec.builder().changed(Keys.class).build());
      changed.forEach(_ -> {});
      long last = rows(world).getLast();
      world.set(last, new Keys(Integer.MIN_VALUE, 0, 0, 0, (byte) 0));

      world.sort(Keys.class, "small");

      List<Long> seen = new ArrayList<>();
      changed.forEach(row -> seen.add(row.entity()));
      assertThat(seen).containsExactly(last);
    }
  }

  @Test
  void aSnapshotBringsTheOrderBack() {
    try (World world = World.create()) {
      var _ = fill(world);
      long hash = world.stateHash();
      try (Snapshot before = Snapshot.of(world)) {
        world.sort(Keys.class, "near");
        assertThat(world.stateHash()).isNotEqualTo(hash);
        before.restore(world);
      }
      assertThat(world.stateHash()).isEqualTo(hash);
    }
  }

  @Test
  void whatIsNoKeyIsRefused() {
    try (World world = World.create()) {
      assertThatThrownBy(() -> world.sort(Keys.class, "big"))
          .hasMessageContainingAll("E106", "small");
      assertThatThrownBy(() -> world.sort(Keys.class, "tiny")).hasMessageContaining("E205");
      assertThatThrownBy(() -> world.sort(Rare.class, "value")).hasMessageContaining("E207");
    }
  }

  private static Map<Long, Keys> fill(World world) {
    var random = new SplittableRandom(1);
    Map<Long, Keys> values = new HashMap<>();
    for (int i = 0; i < 3000; i++) {
      double real = i % 50 < ODD.length ? ODD[i % 50] : random.nextDouble(-1, 1);
      long wide = i % 2 == 0 ? random.nextLong() : random.nextInt(-9, 9);
      Keys keys = new Keys(random.nextInt(-40, 40), wide, (float) real, real, (byte) i);
      values.put(world.spawn(keys, parcelOf(keys)), keys);
    }
    return values;
  }

  private static Parcel parcelOf(Keys keys) {
    return new Parcel(keys.tiny(), keys.small() / 2f);
  }

  private static List<Long> rows(World world) {
    List<Long> entities = new ArrayList<>();
    world
        .query(QuerySpec.builder().with(Keys.class).build())
        .forEach(row -> entities.add(row.entity()));
    return entities;
  }
}
