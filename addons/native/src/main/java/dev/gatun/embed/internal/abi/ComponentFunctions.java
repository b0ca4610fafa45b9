package dev.gatun.embed.internal.abi;

import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.raw.Pointers;
import dev.gatun.embed.internal.state.WorldHandle;
import dev.gatun.embed.internal.type.ComponentInfo;
import dev.gatun.embed.internal.type.TypeCatalog;
import dev.gatun.memory.Field;
import dev.gatun.memory.Layout;
import java.util.List;

/** The section "Components" of gatun.h. */
final class ComponentFunctions {
  private ComponentFunctions() {}

  static void define(long world, long name, long fields, int flags, long component) {
    Pointers.required(component, "component");
    TypeCatalog catalog = WorldHandle.direct(world).catalog();
    Pointers.setInt(
        component,
        catalog.define(Pointers.text(name, "name"), Pointers.text(fields, "fields"), flags).id());
  }

  static void defineLayout(
      long world,
      long name,
      long size,
      long alignment,
      long fields,
      long fieldCount,
      int flags,
      long component) {
    Pointers.required(component, "component");
    TypeCatalog catalog = WorldHandle.direct(world).catalog();
    List<Field> leaves = ComponentInfo.readFields(fields, fieldCount);
    if (leaves.isEmpty() && size != 0) {
      throw EmbedError.WRONG_SIZE.exception(
          "A struct of %s bytes has no fields, so none of it would be kept. List them, or give one array of GATUN_UINT8."
              .formatted(Long.toUnsignedString(size)));
    }
    Layout layout = Layout.of(saturated(size), saturated(alignment), leaves);
    Pointers.setInt(component, catalog.define(Pointers.text(name, "name"), layout, flags).id());
  }

  static void componentType(long world, long name, long component) {
    Pointers.required(component, "component");
    Pointers.setInt(
        component,
        WorldHandle.of(world).binding().catalog().find(Pointers.text(name, "name")).id());
  }

  static void describeComponent(long world, int component, long info) {
    Pointers.setLong(
        Pointers.required(info, "info"), WorldHandle.of(world).type(component).info().address());
  }

  static void memberName(long world, int component, int field, long name) {
    Pointers.setLong(
        Pointers.required(name, "name"),
        WorldHandle.of(world).type(component).info().memberName(field));
  }

  private static int saturated(long unsigned) {
    return unsigned < 0 || unsigned > Integer.MAX_VALUE ? Integer.MAX_VALUE : (int) unsigned;
  }
}
