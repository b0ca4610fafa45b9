package dev.gatun.internal.schedule.model;

import dev.gatun.query.QuerySpec;
import dev.gatun.spi.Loop;
import dev.gatun.spi.SystemDescriptor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a system runs, and with what.
 *
 * @param query the entities that it visits, or null if it runs once or for cells
 * @param loop takes the parameters, then a method's receiver or a lambda's context
 * @param descriptor the method, or null for a lambda
 */
public record Body(
    Kind kind,
    @Nullable QuerySpec query,
    List<Parameter> parameters,
    Loop loop,
    @Nullable SystemDescriptor descriptor) {

  /** How often the loop is called. */
  public enum Kind {
    EACH,
    /** For each entity, in a random order. */
    SHUFFLED,
    EACH_CELL,
    EACH_CHUNK,
    ONCE,
    /** Runs nothing, and has the commands so far applied. */
    SYNC
  }

  public static final Body SYNC =
      new Body(Kind.SYNC, null, List.of(), (arguments, rows, from, to) -> {}, null);

  public Body {
    parameters = List.copyOf(parameters);
  }

  /** Returns whether nothing else may run at the same time. */
  public boolean isExclusive() {
    return kind == Kind.SYNC || kind == Kind.SHUFFLED || takesWorld();
  }

  public boolean takesWorld() {
    return parameters.contains(Parameter.Supplied.WORLD);
  }

  /** Returns whether it has rows, which are entities or cells. */
  public boolean hasRows() {
    return query != null || kind == Kind.EACH_CELL;
  }

  /** Returns whether its method is compiled into a loop. */
  public boolean hasKernel() {
    return descriptor != null && (kind == Kind.EACH || kind == Kind.EACH_CELL);
  }

  /** Returns the fields that name the ends of its edges, which is none if it has no edges. */
  public List<EndField> ends() {
    return parameters(Parameter.OfEnd.class).stream()
        .map(Parameter.OfEnd::field)
        .distinct()
        .toList();
  }

  /** Returns the parameters of one class. */
  public <P extends Parameter> List<P> parameters(Class<P> type) {
    List<P> found = new ArrayList<>();
    for (Parameter parameter : parameters) {
      if (type.isInstance(parameter)) {
        found.add(type.cast(parameter));
      }
    }
    return found;
  }
}
