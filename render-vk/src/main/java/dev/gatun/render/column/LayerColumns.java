package dev.gatun.render.column;

import dev.gatun.component.ComponentType;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.query.QuerySpec;
import dev.gatun.render.column.LayerSpec.Binding;
import dev.gatun.render.component.Slot;
import dev.gatun.render.error.RenderError;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The columns that a layer reads, in the order of a chunk's table entry, and its query. */
final class LayerColumns {
  /** One number, or the start of an array: {@code skip} bytes into a field. */
  record Column(ComponentType<?> type, int field, int skip) {
    Field leaf() {
      return type.layout().fields().get(field);
    }
  }

  /** The fields that are read of one component. */
  static final class Read {
    final ComponentType<?> type;
    final int[] fields;

    Read(ComponentType<?> type, int[] fields) {
      this.type = type;
      this.fields = fields;
    }
  }

  final List<Column> columns = new ArrayList<>();
  final List<Integer> slotConstants = new ArrayList<>();
  final QuerySpec query;
  private final Set<ComponentType<?>> required = new LinkedHashSet<>();
  private final Set<ComponentType<?>> optional = new LinkedHashSet<>();
  final GlslAccessors accessors = new GlslAccessors();

  LayerColumns(LayerSpec spec) {
    for (Slot slot : Slot.values()) {
      Binding binding = spec.bindings().get(slot);
      slotConstants.add(binding == null ? 0 : bind(slot, inTables(binding.type()), binding));
    }
    if (spec.custom() != null) {
      spec.custom().reads().stream().distinct().forEach(this::expose);
    }
    optional.removeAll(required);

    QuerySpec.Builder terms = QuerySpec.builder();
    required.forEach(type -> terms.term(QuerySpec.Kind.READ, type));
    optional.forEach(type -> terms.term(QuerySpec.Kind.OPTIONAL_READ, type));
    spec.with().forEach(type -> terms.term(QuerySpec.Kind.WITH, inTables(type)));
    spec.without().forEach(type -> terms.term(QuerySpec.Kind.WITHOUT, inTables(type)));
    query = terms.build();
  }

  Read[] reads() {
    return columns.stream()
        .filter(column -> column.field >= 0)
        .map(Column::type)
        .distinct()
        .map(type ->
            new Read(
                type,
                columns.stream()
                    .filter(c -> c.type.equals(type))
                    .mapToInt(Column::field)
                    .toArray()))
        .toArray(Read[]::new);
  }

  private int bind(Slot slot, ComponentType<?> type, Binding binding) {
    (binding.required() ? required : optional).add(type);
    List<Field> all = type.layout().fields();
    List<String> names =
        binding.fields().isEmpty() ? all.stream().map(Field::name).toList() : binding.fields();
    List<Column> numbers = new ArrayList<>();
    for (String name : names) {
      List<Column> found = numbersOf(type, name);
      if (found.isEmpty()) {
        throw RenderError.BAD_LAYER.exception(
            "%s has no field %s to bind to %s. It has %s."
                .formatted(type.name(), name, slot, type.layout()));
      }
      numbers.addAll(found);
    }
    if (numbers.isEmpty()
        || numbers.stream().map(number -> constantOf(number, 0)).distinct().count() > 1
        || !fits(slot, numbers.size(), numbers.getFirst().leaf().type())) {
      throw RenderError.BAD_LAYER.exception(
          "%s takes %s, all of one type and array length, and cannot take %s of %s %s. Name other fields, or read them in a shader."
              .formatted(slot, wanted(slot), names, type.name(), type.layout()));
    }
    columns.addAll(numbers);
    return constantOf(numbers.getFirst(), numbers.size());
  }

  /**
   * A name stands for a leaf, for each element of an array, or for all leaves of a nested record.
   */
  private static List<Column> numbersOf(ComponentType<?> type, String name) {
    List<Column> numbers = new ArrayList<>();
    List<Field> fields = type.layout().fields();
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      if (field.name().equals(name) || field.name().startsWith(name + ".")) {
        for (int element = 0; element < field.length(); element++) {
          numbers.add(new Column(type, i, element * field.type().byteSize()));
        }
      }
    }
    return numbers;
  }

  private static int constantOf(Column column, int count) {
    Field leaf = column.leaf();
    return FieldFormats.formatOf(leaf.type())
        | count << 4
        | FieldFormats.strideOf(column.type, leaf) << 8;
  }

  private static boolean fits(Slot slot, int count, FieldType type) {
    int format = FieldFormats.formatOf(type);
    boolean real = format == FieldFormats.F32 || format == FieldFormats.F64;
    return type != FieldType.STRING
        && type != FieldType.ENTITY
        && switch (slot) {
          case POSITION, LINE -> count == 2 || count == 3;
          case ROTATION -> real && (count == 1 || count == 4);
          case SCALE -> count <= 3;
          case COLOR ->
              count == 1
                  ? type == FieldType.INT || type == FieldType.UNSIGNED_INT
                  : (count == 3 || count == 4) && (real || type.byteSize() == 1);
          case SIZE, DEPTH, FRAME, ELEVATION -> count == 1;
          case PIVOT -> count == 2;
          case FLIP -> count <= 2;
          case MESH, MATERIAL, IMAGE -> count == 1 && !real && format != FieldFormats.I64;
          case TRANSFORM -> real && count == 12;
        };
  }

  private static String wanted(Slot slot) {
    return switch (slot) {
      case POSITION, LINE -> "2 or 3 numbers";
      case ROTATION -> "1 or 4 floats or doubles";
      case SCALE -> "1 to 3 numbers";
      case COLOR -> "one int, or 3 or 4 floats, doubles or bytes";
      case SIZE, DEPTH, FRAME, ELEVATION -> "one number";
      case PIVOT -> "2 numbers";
      case FLIP -> "1 or 2 booleans or numbers";
      case MESH, MATERIAL, IMAGE -> "one integer of up to 32 bits";
      case TRANSFORM -> "12 floats or doubles";
    };
  }

  private void expose(ComponentType<?> type) {
    optional.add(inTables(type));
    accessors.add(type, columns.size());
    int fields = type.layout().fields().size();
    if (fields == 0) {
      // A tag has no column, but its entry still says whether the chunk has it.
      columns.add(new Column(type, -1, 0));
    }
    for (int field = 0; field < fields; field++) {
      columns.add(new Column(type, field, 0));
    }
  }

  private static ComponentType<?> inTables(ComponentType<?> type) {
    if (!type.storage().isInTables()) {
      throw RenderError.BAD_LAYER.exception(
          "%s has %s storage, and so no columns for a layer to use. Store it SPLIT or PACKED."
              .formatted(type.name(), type.storage()));
    }
    return type;
  }
}
