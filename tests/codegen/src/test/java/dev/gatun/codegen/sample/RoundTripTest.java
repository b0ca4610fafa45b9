package dev.gatun.codegen.sample;

import static dev.gatun.codegen.sample.Values.assertSame;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.codegen.sample.Samples.Corner;
import dev.gatun.codegen.sample.Samples.Everything;
import dev.gatun.codegen.sample.Samples.Happened;
import dev.gatun.codegen.sample.Samples.Packed;
import dev.gatun.codegen.sample.Samples.Sparse;
import dev.gatun.codegen.sample.Samples.Split;
import dev.gatun.codegen.sample.Samples.Vec3;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Mut;
import dev.gatun.component.Struct;
import dev.gatun.event.Events;
import dev.gatun.memory.Field;
import dev.gatun.memory.Layout;
import dev.gatun.spi.Fields;
import dev.gatun.world.World;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every kind of field, in every storage, through records, views and field names. */
class RoundTripTest {
  @AutoClose private final World world = World.create();
  private final Values values = new Values(1);

  enum Stored {
    SPLIT,
    PACKED,
    SPARSE;

    Record wrap(Everything all) {
      return switch (this) {
        case SPLIT -> new Split((byte) 7, all);
        case PACKED -> new Packed((byte) 7, all);
        case SPARSE -> new Sparse((byte) 7, all);
      };
    }

    @SuppressWarnings("unchecked")
    Mut<Record> view(World world, long entity) {
      Class<? extends Mut<?>> view =
          switch (this) {
            case SPLIT -> SplitMut.class;
            case PACKED -> PackedMut.class;
            case SPARSE -> SparseMut.class;
          };
      return (Mut<Record>) world.view(entity, view);
    }
  }

  @ParameterizedTest
  @EnumSource
  void recordsAndViewsAgreeOnEveryRow(Stored stored) {
    Map<Long, Record> expected = new LinkedHashMap<>();
    for (int i = 0; i < 40; i++) {
      Record value = stored.wrap(values.next());
      expected.put(world.spawn(value), value);
    }
    expected.forEach((entity, value) -> assertSame(stored.view(world, entity).get(), value));

    expected.replaceAll((_, _) -> stored.wrap(values.next()));
    expected.forEach((entity, value) -> stored.view(world, entity).set(value));
    expected.forEach((entity, value) -> assertSame(world.get(entity, value.getClass()), value));
  }

  @ParameterizedTest
  @EnumSource
  void theEngineFindsEachFieldByName(Stored stored) {
    Everything all = values.next();
    world.spawn(stored.wrap(values.next()));
    Record value = stored.wrap(all);
    Struct struct = world.getStruct(world.spawn(value), ComponentType.of(value.getClass()));

    assertThat(struct.getLong("first")).isEqualTo(7);
    assertThat(struct.getBoolean("all.flag")).isEqualTo(all.flag());
    assertThat(struct.getDouble("all.real")).isEqualTo(all.real());
    assertThat(struct.getLong("all.letter")).isEqualTo(all.letter());
    assertThat(struct.getString("all.mood")).isEqualTo(all.mood().name());
    assertThat(struct.getString("all.label")).isEqualTo(all.label());
    assertThat(struct.getDouble("all.corners[2].at.y")).isEqualTo(all.corners()[2].at().y());
    assertThat(struct.getString("all.corners[1].code")).isEqualTo(all.corners()[1].code());
    assertThat(struct.getDouble("all.pose.m31")).isEqualTo(all.pose().m31());
    assertThat(struct.getDouble("all.flat.m21")).isEqualTo(all.flat().m21());
    assertThat(struct.getDouble("all.trail[1].z")).isEqualTo(all.trail()[1].z());
  }

  @ParameterizedTest
  @EnumSource
  void aRefusedValueChangesNothing(Stored stored) {
    Record before = stored.wrap(values.next());
    long entity = world.spawn(before);
    float[] three = new float[3];
    Corner fine = values.corner();
    Map<Everything, String> faults = new LinkedHashMap<>();
    faults.put(values.next("0123456789", three, fine), "all.label holds 9 bytes");
    faults.put(values.next("12345678é", three, fine), "all.label holds 9 bytes");
    faults.put(values.next("a\0b", three, fine), "all.label has a NUL at index 1");
    faults.put(values.next("a" + (char) 0xD83D, three, fine), "half of a surrogate pair");
    faults.put(values.next((char) 0xDE00 + "a", three, fine), "half of a surrogate pair");
    faults.put(values.next(null, three, fine), "all.label is null");
    faults.put(values.next("", new float[4], fine), "all.weights has 4 elements");
    faults.put(values.next("", null, fine), "all.weights is null");
    faults.put(values.next("", three, null), "all.corners is null");
    faults.put(
        values.next("", three, new Corner((byte) 0, null, new short[2], "")),
        "all.corners.at is null");
    faults.put(
        values.next("", three, new Corner((byte) 0, new Vec3(0, 0, 0), new short[2], "long")),
        "all.corners.code");

    faults.forEach((all, message) -> {
      Record bad = stored.wrap(all);
      String component = bad.getClass().getSimpleName();
      assertThatThrownBy(() -> stored.view(world, entity).set(bad))
          .hasMessageContainingAll("E205", component, message);
      assertThatThrownBy(() -> world.set(entity, bad)).hasMessageContainingAll("E205", message);
      assertSame(world.get(entity, before.getClass()), before);
    });
  }

  @ParameterizedTest
  @EnumSource
  void shorterTextLeavesNoTail(Stored stored) {
    Record shorter = stored.wrap(new Values(2).next("a", new float[3], new Values(3).corner()));
    long entity = world.spawn(stored.wrap(values.next("123456789", new float[3], values.corner())));
    stored.view(world, entity).set(shorter);
    ComponentType<?> type = ComponentType.of(shorter.getClass());

    assertThat(world.getStruct(entity, type).memory().toArray(ValueLayout.JAVA_BYTE))
        .isEqualTo(
            world.getStruct(world.spawn(shorter), type).memory().toArray(ValueLayout.JAVA_BYTE));
  }

  @Test
  void eventsKeepEveryField() {
    Events.Reader<Happened> reader = world.reader(Happened.class);
    List<Happened> sent =
        List.of(new Happened((byte) 1, values.next()), new Happened((byte) 2, values.next()));
    sent.forEach(world.writer(Happened.class)::send);

    for (Happened event : sent) {
      assertThat(reader.next()).isTrue();
      assertSame(reader.get(), event);
      assertSame(reader.view(HappenedRef.class).allCorners(2), event.all().corners()[2]);
    }
  }

  @Test
  void theMemoryLayoutPlacesEachLeafAsTheEngineDoes() {
    Layout layout = ComponentType.of(Packed.class).layout();
    assertThat(Packed_Descriptor.LAYOUT.byteSize()).isEqualTo(layout.byteSize());
    for (Field field : layout.fields()) {
      PathElement[] path =
          Stream.of(field.name().split("[.\\[\\]]+"))
              .map(step ->
                  step.matches("\\d+")
                      ? PathElement.sequenceElement(Long.parseLong(step))
                      : PathElement.groupElement(step))
              .toArray(PathElement[]::new);
      assertThat(Packed_Descriptor.LAYOUT.byteOffset(path))
          .as(field.name())
          .isEqualTo(field.offset());
    }
  }

  @Test
  void textOfEveryCodePointIsStoredAsUtf8() {
    MemorySegment memory = MemorySegment.ofArray(new byte[4]);
    for (int codePoint = 1; codePoint <= Character.MAX_CODE_POINT; codePoint++) {
      if (Character.getType(codePoint) != Character.SURROGATE) {
        String text = Character.toString(codePoint);
        Fields.writeText(memory, 0, 4, text);
        if (!Fields.readText(memory, 0, 4).equals(text)) {
          throw new AssertionError("U+%X".formatted(codePoint));
        }
      }
    }
  }
}
