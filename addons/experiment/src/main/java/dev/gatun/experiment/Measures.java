package dev.gatun.experiment;

import dev.gatun.error.GatunException;
import dev.gatun.experiment.error.ExperimentError;
import dev.gatun.experiment.table.Column;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What is recorded of a world: named values, which make one row for each sample, and queries, which
 * make one for each entity. Declare them on one thread; any number of worlds may then share them.
 * The functions run between ticks, and must change nothing.
 *
 * {@snippet :
 * measures.count("flock", Sheep.class).mean("energy", Animal.class, "energy");
 * }
 *
 * <p>A name is letters, digits and underscores, and no other column's, or else the method throws a
 * {@link GatunException}.
 */
public final class Measures {
  private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");

  /** A column, and how to make its reader, which holds the queries of one world. */
  record Value(Column column, Function<World, Supplier<@Nullable Object>> reader) {}

  private final List<Value> values = new ArrayList<>();
  private final List<EntityRows> queries = new ArrayList<>();

  /** Starts with nothing to record. */
  public Measures() {}

  /** Returns what a model records. */
  public static Measures of(Model<?> model) {
    Measures measures = new Measures();
    model.measure(measures);
    return measures;
  }

  /** Records how many entities have all of these components. */
  public Measures count(String name, Class<?>... components) {
    return count(name, QuerySpec.builder().with(components).build());
  }

  /** Records how many entities match a query. */
  public Measures count(String name, QuerySpec spec) {
    return add(
        name,
        Column.Type.LONG,
        world -> {
          Query<?> query = world.query(spec);
          return () -> (long) query.count();
        });
  }

  /** Records the sum of a component's number field over all entities, in the order of rows. */
  public Measures sum(String name, Class<?> component, String field) {
    return add(name, Column.Type.DOUBLE, new FieldTotal(component, field)::sumIn);
  }

  /** Records the mean of a component's number field, which is missing while no entity has it. */
  public Measures mean(String name, Class<?> component, String field) {
    return add(name, Column.Type.DOUBLE, new FieldTotal(component, field)::meanIn);
  }

  /**
   * Records each field of a resource under the field's name. They are missing while the world lacks
   * the resource, as it lacks a reduction's result at step 0.
   */
  public Measures resource(Class<? extends Record> resource) {
    for (Scalar field : Scalar.allOf(resource)) {
      add(
          field.name(),
          field.column().type(),
          world ->
              () -> world.findResource(resource).map(found -> field.cellOf(found)).orElse(null));
    }
    return this;
  }

  /** Records a whole number. */
  public Measures integer(String name, ToLongFunction<World> value) {
    return add(name, Column.Type.LONG, world -> () -> value.applyAsLong(world));
  }

  /** Records a real number. */
  public Measures real(String name, ToDoubleFunction<World> value) {
    return add(name, Column.Type.DOUBLE, world -> () -> value.applyAsDouble(world));
  }

  /** Records text, which is missing where the function returns null. */
  public Measures text(String name, Function<World, @Nullable String> value) {
    return add(name, Column.Type.TEXT, world -> () -> value.apply(world));
  }

  /** Records the fields of each entity that has all of these components. */
  public Measures query(String name, Class<?>... components) {
    return query(name, QuerySpec.builder().read(components).build());
  }

  /**
   * Records each match of a query in a table of its own, with a column for each field that it
   * reads. The query writes nothing, and reads no heap component.
   */
  public Measures query(String name, QuerySpec spec) {
    checkName(name, queries.stream().map(EntityRows::name).toList());
    queries.add(new EntityRows(name, spec));
    return this;
  }

  /** Returns the named values of a world as it is now, in order. A missing one is null. */
  public Map<String, @Nullable Object> read(World world) {
    Map<String, @Nullable Object> now = new LinkedHashMap<>();
    values.forEach(value -> now.put(value.column().name(), value.reader().apply(world).get()));
    return now;
  }

  List<Value> values() {
    return List.copyOf(values);
  }

  List<EntityRows> queries() {
    return List.copyOf(queries);
  }

  private Measures add(
      String name, Column.Type type, Function<World, Supplier<@Nullable Object>> reader) {
    checkName(name, values.stream().map(value -> value.column().name()).toList());
    values.add(new Value(new Column(name, type), reader));
    return this;
  }

  private static void checkName(String name, List<String> taken) {
    if (!NAME.matcher(name).matches() || taken.stream().anyMatch(name::equalsIgnoreCase)) {
      throw ExperimentError.BAD_COLUMN.exception(
          "A measure cannot be named \"%s\". Give it a name of its own, of letters, digits and underscores."
              .formatted(name));
    }
  }
}
