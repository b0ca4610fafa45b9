package dev.gatun.persist.text;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.internal.addon.Engine;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Storage;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Rows;
import dev.gatun.world.World;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Writes a query's matches as RFC 4180 text, with a column for each element of each field. */
public final class CsvWriter {
  private final World world;
  private final Query<?> query;
  private final boolean guarded;
  private final List<ComponentType<?>> types;
  private final boolean named;

  /** With {@code guarded}, an apostrophe goes before text that might not be read as text. */
  public CsvWriter(World world, Query<?> query, boolean guarded) {
    this.world = world;
    this.query = query;
    this.guarded = guarded;
    this.types =
        query
            .spec()
            .types(
                QuerySpec.Kind.READ,
                QuerySpec.Kind.WRITE,
                QuerySpec.Kind.OPTIONAL_READ,
                QuerySpec.Kind.OPTIONAL_WRITE)
            .stream()
            .filter(type -> type.archetype() == null)
            .toList();
    this.named = !Engine.of(world).core().graph().names().toMap().isEmpty();
  }

  /** Returns the number of rows after the header. */
  public int write(Writer out) throws IOException {
    writeRow(out, header());
    int count = 0;
    try (Rows<?> rows = query.rows()) {
      for (; rows.next(); count++) {
        writeRow(out, cellsOf(rows.entity()));
      }
    }
    out.flush();
    return count;
  }

  private List<String> header() {
    List<String> cells = new ArrayList<>(named ? List.of("entity", "name") : List.of("entity"));
    TypeLabels labels = new TypeLabels(types);
    for (ComponentType<?> type : types) {
      if (type.layout().fields().isEmpty()) {
        cells.add(text(labels.labelOf(type)));
      }
      for (Field field : type.layout().fields()) {
        for (int i = 0; i < widthOf(field); i++) {
          cells.add(
              title(
                  labels.labelOf(type)
                      + "."
                      + field.name()
                      + (widthOf(field) == 1 ? "" : "[" + i + "]")));
        }
      }
    }
    return cells;
  }

  private List<String> cellsOf(long entity) throws IOException {
    List<String> cells = new ArrayList<>(List.of(Long.toString(entity)));
    if (named) {
      cells.add(world.names().nameOf(entity).map(this::text).orElse(""));
    }
    for (ComponentType<?> type : types) {
      boolean present = world.has(entity, type);
      if (type.storage() == Storage.HEAP) {
        cells.add(present ? objectCell(entity, type) : "");
      } else if (type.layout().fields().isEmpty()) {
        cells.add(Boolean.toString(present));
      } else if (present) {
        addFields(world.getStruct(entity, type), cells);
      } else {
        type.layout()
            .fields()
            .forEach(field -> cells.addAll(Collections.nCopies(widthOf(field), "")));
      }
    }
    return cells;
  }

  private void addFields(Struct struct, List<String> cells) {
    for (Field field : struct.type().layout().fields()) {
      Object value = struct.get(field.name());
      for (Object element : value instanceof List<?> list ? list : List.of(value)) {
        cells.add(
            switch (field.type()) {
              case STRING, ENUM -> text((String) element);
              case UNSIGNED_LONG -> Long.toUnsignedString((Long) element);
              default -> element.toString();
            });
      }
    }
  }

  /** JSON of an object or a list starts with a bracket, which is never taken for a formula. */
  private String objectCell(long entity, ComponentType<?> type) throws IOException {
    WorldCore core = Engine.of(world).core();
    Object value = core.store().peek(entity, core.store().types().of(type)).object();
    return quoted(JsonOutput.toText(core.objects().toTree(value, type.valueClass()).root()));
  }

  private String text(String text) {
    return quoted(guarded && Spreadsheets.mayConvert(text) ? "'" + text : text);
  }

  /** A title such as {@code Vec3.x} is no date, for all its digits. */
  private String title(String title) {
    return quoted(guarded && Spreadsheets.mayBeFormula(title) ? "'" + title : title);
  }

  private static String quoted(String text) {
    return '"' + text.replace("\"", "\"\"") + '"';
  }

  private static int widthOf(Field field) {
    return field.type() == FieldType.STRING ? 1 : field.length();
  }

  private static void writeRow(Writer out, List<String> cells) throws IOException {
    out.write(String.join(",", cells));
    out.write("\r\n");
  }
}
