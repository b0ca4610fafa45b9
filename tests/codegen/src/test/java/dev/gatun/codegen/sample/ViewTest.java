package dev.gatun.codegen.sample;

import static dev.gatun.codegen.sample.Values.assertSame;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.codegen.sample.Samples.Everything;
import dev.gatun.codegen.sample.Samples.Inner;
import dev.gatun.codegen.sample.Samples.Marked;
import dev.gatun.codegen.sample.Samples.Mood;
import dev.gatun.codegen.sample.Samples.Notes;
import dev.gatun.codegen.sample.Samples.Outer;
import dev.gatun.codegen.sample.Samples.Packed;
import dev.gatun.codegen.sample.Samples.Seen;
import dev.gatun.codegen.sample.Samples.Sparse;
import dev.gatun.codegen.sample.Samples.Split;
import dev.gatun.codegen.sample.Samples.Vec3;
import dev.gatun.codegen.sample.Samples.Watched;
import dev.gatun.error.GatunException;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.joml.Vector3f;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ViewTest {
  @AutoClose private final World world = World.create();
  private final Values values = new Values(5);

  private static Watched watched(int count) {
    return new Watched(count, new Vec3(1, 2, 3));
  }

  @Test
  void accessorsReachOneFieldEach() {
    Everything all = values.next();
    long entity = world.spawn(new Split((byte) 0, all));
    SplitMut view = world.view(entity, SplitMut.class);

    view.allWeights(1, 5);
    view.allCornersUv(2, 1, (short) -9);
    view.allMoods(1, Mood.ASLEEP);
    view.allHeading(new Vector3f(1, 2, 3));
    all.weights()[1] = 5;
    all.corners()[2].uv()[1] = -9;
    all.moods()[1] = Mood.ASLEEP;
    all.heading().set(1, 2, 3);

    assertSame(world.get(entity, Split.class).all(), all);
    Vector3f dest = new Vector3f();
    assertThat(view.readAllTrail(1, dest)).isSameAs(dest).isEqualTo(all.trail()[1]);
  }

  @Test
  void anIndexCannotReachAnotherFieldOrRow() {
    long entity =
        world.spawn(new Split((byte) 0, values.next()), new Packed((byte) 0, values.next()));
    SplitMut split = world.view(entity, SplitMut.class);
    PackedMut packed = world.view(entity, PackedMut.class);
    long before = world.stateHash();

    List<Runnable> calls =
        List.of(
            () -> split.allWeights(3, 1),
            () -> split.allWeights(-1),
            () -> split.allCorners(3, values.corner()),
            () -> split.allCornersCode(3, "a"),
            () -> packed.allCornersUv(0, 2, (short) 1),
            () -> packed.allCornersUv(3, 0));
    calls.forEach(
        call -> assertThatThrownBy(call::run).isInstanceOf(IndexOutOfBoundsException.class));
    assertThat(world.stateHash()).isEqualTo(before);
  }

  @Test
  void columnsShowTheSameBytes() {
    world.spawn(new Split((byte) 0, values.next()), new Packed((byte) 0, values.next()));
    Everything all = values.next();
    world.spawn(new Split((byte) 0, all), new Packed((byte) 0, all));
    List<Float> seen = new ArrayList<>();

    world
        .query(QuerySpec.builder().read(Split.class, Packed.class).build())
        .forEachChunk(chunk -> {
          long row = chunk.size() - 1L;
          long offset =
              row * PackedColumns.STRIDE
                  + PackedColumns.ALL_CORNERS_AT_Y_OFFSET
                  + 2 * PackedColumns.ALL_CORNERS_STRIDE;
          seen.clear();
          seen.add(chunk.columns(SplitColumns.class).allCornersAtY(2).getAtIndex(JAVA_FLOAT, row));
          seen.add(chunk.columns(PackedColumns.class).structs().get(JAVA_FLOAT, offset));
        });

    assertThat(seen).containsExactly(all.corners()[2].at().y(), all.corners()[2].at().y());
  }

  @Test
  void aBadOrdinalNamesItsField() {
    long entity = world.spawn(new Split((byte) 0, values.next()));
    world
        .query(QuerySpec.builder().write(Split.class).build())
        .forEachChunk(chunk -> chunk.columns(SplitColumns.Mut.class).allMood().set(JAVA_INT, 0, 3));

    assertThatThrownBy(() -> world.view(entity, SplitRef.class).allMood())
        .hasMessageContainingAll("E205", "Split.all.mood", "ordinal 3", "0 to 2");
  }

  @Test
  void lookupsMoveOnlyWhenAsked() {
    long first = world.spawn(watched(1));
    long second = world.spawn(watched(2));
    long lacking = world.spawn(new Marked());
    WatchedLookup.Mut lookup = world.lookup(WatchedLookup.Mut.class);

    lookup.moveTo(first);
    WatchedMut fixed = lookup.view(second);
    assertThat(lookup.get(second)).isEqualTo(watched(2));
    assertThat(lookup.count()).isEqualTo(1);
    assertThat(lookup.tryMoveTo(lacking)).isFalse();
    fixed.count(20);

    assertThat(lookup.find(second)).contains(watched(20));
    assertThat(lookup.find(lacking)).isEmpty();
    assertThat(world.lookup(MarkedLookup.class).has(lacking)).isTrue();
  }

  @Test
  void settersOfATrackedComponentMarkJustTheirRow() {
    world.spawn(watched(1));
    long written = world.spawn(watched(2));
    Query<Row> changed = world.query(QuerySpec.builder().changed(Watched.class).build());
    changed.forEach(_ -> {});

    world
        .query(WatchedMut.class)
        .forEach(view -> {
          if (view.count() == 2) {
            view.atZ(0);
          }
        });

    List<Long> seen = new ArrayList<>();
    changed.forEach(row -> seen.add(row.entity()));
    assertThat(seen).containsExactly(written);
  }

  @Test
  void heapViewsGiveTheObjectItself() {
    Notes notes = new Notes();
    long entity = world.spawn(new Notes());
    NotesMut view = world.view(entity, NotesMut.class);

    view.set(notes);

    assertThatThrownBy(() -> view.set(null)).hasMessageContaining("Notes is null");
    assertThat(view.get()).isSameAs(notes);
    assertThat(world.lookup(NotesLookup.class).get(entity)).isSameAs(notes);
  }

  @Test
  void queryRecordsNameTheirViews() {
    long plain = world.spawn(watched(1));
    long marked = world.spawn(watched(2), new Marked());
    Map<Long, String> seen = new HashMap<>();

    world
        .query(Seen.class)
        .forEach(row ->
            seen.put(row.entity().id(), row.watched().count() + " " + row.marked().isPresent()));

    assertThat(seen).isEqualTo(Map.of(plain, "1 false", marked, "2 true"));
  }

  @Test
  void archetypesKeepNestedAndOptionalParts() {
    Outer bare = new Outer(new Notes(), new Inner(watched(1), Optional.empty()), Optional.empty());
    Outer full =
        new Outer(
            new Notes(),
            new Inner(watched(2), Optional.of(new Marked())),
            Optional.of(new Sparse((byte) 3, values.next())));
    Crowd crowd = Crowd.in(world);
    Map<Long, Outer> expected = Map.of(crowd.spawn(bare), bare, crowd.spawn(full), full);
    Map<Long, Outer> seen = new HashMap<>();

    crowd.forEach(view -> seen.put(view.entity(), view.get()));
    assertSame(seen, expected);
    expected.forEach((entity, record) -> assertSame(crowd.get(entity), record));

    crowd.update(view ->
        view.inner().watched().count(view.sparse().map(SparseMut::first).orElse((byte) -1)));
    assertThat(expected.keySet())
        .map(entity -> world.get(entity, Watched.class).count())
        .containsExactlyInAnyOrder(3, -1);
  }

  @Test
  void anArchetypeWithANullPartIsRefused() {
    assertThatThrownBy(() -> Crowd.in(world).spawn(new Outer(new Notes(), null, Optional.empty())))
        .isInstanceOf(GatunException.class)
        .hasMessageContaining("Watched");
    assertThat(world.entityCount()).isZero();
  }
}
