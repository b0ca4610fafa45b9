package dev.gatun.persist.format;

import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Event;
import dev.gatun.component.Struct;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Limits;
import dev.gatun.memory.Storage;
import dev.gatun.persist.error.FileError;
import dev.gatun.persist.io.BlockInput;
import dev.gatun.persist.io.BlockOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A type as a save describes it.
 *
 * @param standIn a type with the saved name and layout, and no class
 * @param promised for an archetype's tag, the sorted names of the components that its entities have
 */
public record SavedType(ComponentType<Struct> standIn, List<String> promised) {
  private static final int LEAST_FIELD_BYTES = 20;

  public static List<String> promisesOf(ComponentType<?> type) {
    ArchetypeType<?> archetype = type.archetype();
    return archetype == null
        ? List.of()
        : archetype.components().stream()
            .filter(archetype::promises)
            .map(ComponentType::name)
            .sorted()
            .toList();
  }

  /** Returns whether the saved bytes are what the program's type would hold. */
  public boolean isStoredAs(ComponentType<?> type) {
    return standIn.layout().equals(type.layout())
        && standIn.storage() == type.storage()
        && standIn.isTracked() == type.isTracked()
        && (type.archetype() == null || promised.equals(promisesOf(type)));
  }

  static void write(BlockOutput out, ComponentType<?> type) throws IOException {
    out.putText(type.name());
    out.putLong(type.stableId());
    out.putText(type.storage().name());
    out.putByte(type.isTracked() ? 1 : 0);
    out.putInt(type.backlog());
    out.putTexts(promisesOf(type));
    Layout layout = type.layout();
    out.putInt(layout.byteSize());
    out.putInt(layout.alignment());
    out.putInt(layout.fields().size());
    for (Field field : layout.fields()) {
      out.putText(field.name());
      out.putText(field.type().name());
      out.putInt(field.length());
      out.putInt(field.offset());
      out.putTexts(field.constants());
    }
  }

  static SavedType read(BlockInput in) throws IOException {
    String name = in.getText();
    long id = in.getLong();
    Storage storage = constant(in, Storage.values());
    boolean tracked = in.getByte() != 0;
    int backlog = in.getInt();
    List<String> promised = in.getTexts();
    try {
      Layout layout = readLayout(in);
      if (storage == Storage.HEAP) {
        return new SavedType(ComponentType.unknownHeap(name, id, tracked), promised);
      }
      ComponentType.Builder builder =
          ComponentType.builder(name, layout).stableId(id).storage(storage);
      builder = tracked ? builder.tracked() : builder;
      if (backlog != 0) {
        builder = backlog == Event.DEFAULT_BACKLOG ? builder.event() : builder.event(backlog);
      }
      return new SavedType(builder.build(), promised);
    } catch (GatunException e) {
      throw e.code() instanceof FileError
          ? e
          : in.damaged("the type %s is impossible (%s)".formatted(name, e.detail()));
    }
  }

  private static Layout readLayout(BlockInput in) throws IOException {
    int byteSize = in.getInt();
    int alignment = in.getInt();
    int count = in.getCount("fields", LEAST_FIELD_BYTES);
    in.check(count <= Limits.COMPONENT_FIELDS, "a type has more fields than any may");
    List<Field> fields = new ArrayList<>();
    while (fields.size() < count) {
      fields.add(
          new Field(
              in.getText(),
              constant(in, FieldType.values()),
              in.getInt(),
              in.getInt(),
              in.getTexts()));
    }
    return Layout.of(byteSize, alignment, fields);
  }

  private static <E extends Enum<E>> E constant(BlockInput in, E[] constants) throws IOException {
    String name = in.getText();
    return Stream.of(constants)
        .filter(constant -> constant.name().equals(name))
        .findAny()
        .orElseThrow(() -> in.damaged("it names an unknown kind of storage or field"));
  }
}
