package dev.gatun.demo.scene;

import dev.gatun.experiment.Measures;
import dev.gatun.experiment.Model;
import dev.gatun.experiment.Run;
import dev.gatun.experiment.Sweep;
import dev.gatun.persist.SaveFile;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.world.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.StringJoiner;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * A scene that plays one run of a {@link Model}, and that {@code ./gatun sweep} can sweep. A
 * subclass gives the model and its defaults, and says how to show it.
 *
 * @param <P> the record of parameters
 */
public abstract class ModelScene<P extends Record> implements Scene {
  /** What people take for parameters. */
  private static final Set<String> OPTIONS = Set.of("seed", "steps", "runs", "threads");

  private final Model<P> model;
  private final P defaults;
  private P parameters;

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description = "Give a parameter another value. Repeat it for more parameters.")
  private List<String> assignments = new ArrayList<>();

  @Option(
      names = "--replicate",
      paramLabel = "N",
      description = "Repeat the run that has this replicate, from 0, in a sweep with this --seed.")
  private @Nullable Integer replicate;

  /** Takes the model, and the parameters that it has unless the user says otherwise. */
  protected ModelScene(Model<P> model, P defaults) {
    this.model = model;
    this.defaults = defaults;
    this.parameters = defaults;
  }

  /** Returns the name of the parameter that {@code --entities} sets, if there is one. */
  protected Optional<String> entitiesParameter() {
    return Optional.empty();
  }

  /** Returns the parameters of this run: the defaults, the user's, or those of a loaded save. */
  protected final P parameters() {
    return parameters;
  }

  /** Starts a sweep of the model with the values of {@code --set} and {@code --entities}. */
  public final Sweep.Builder<P> sweep(List<String> values, OptionalInt entities) {
    Sweep.Builder<P> sweep = Sweep.builder(model, defaults);
    for (String assignment : values) {
      String name = assignment.split("=", 2)[0].strip().toLowerCase(Locale.ROOT);
      if (OPTIONS.contains(name) && findParameter(name).isEmpty()) {
        throw new BadInputException("%s is no parameter of the model. Use --%1$s.".formatted(name));
      } else if (entities.isPresent()
          && findParameter(name).isPresent()
          && findParameter(name).equals(entitiesParameter())) {
        throw new BadInputException("--entities sets %s too. Leave one out.".formatted(name));
      }
      sweep.set(assignment);
    }
    entities.ifPresent(count -> sweep.vary(entitiesParameter().orElseThrow(this::noCount), count));
    return sweep;
  }

  /** Returns the parameter of a name, in any letter case and with any hyphens. */
  public final Optional<String> findParameter(String typed) {
    return Sweep.valuesOf(defaults).keySet().stream()
        .filter(typed.replace("-", "")::equalsIgnoreCase)
        .findFirst();
  }

  /** Returns each parameter as {@code --set} takes it. */
  public final String describeDefaults() {
    StringJoiner text = new StringJoiner(" ");
    Sweep.valuesOf(defaults).forEach((name, value) -> text.add(name + "=" + value));
    return text.toString();
  }

  @Override
  public final long begin(Start start) {
    if (start.save().isPresent()) {
      if (!assignments.isEmpty() || replicate != null || start.entities().isPresent()) {
        throw new BadInputException(
            "--load brings its own parameters and seed. Leave out --set, --entities and --replicate.");
      }
      parameters = savedIn(start.save().get());
      return start.seed();
    }
    Sweep<P> sweep = sweep(assignments, start.entities()).build();
    List<Run> runs = sweep.runs();
    if (runs.size() > 1) {
      throw new BadInputException(
          "a scene takes one value for each parameter. \"./gatun sweep\" takes several.");
    }
    parameters = sweep.parametersOf(runs.getFirst());
    if (replicate != null && replicate < 0) {
      throw new BadInputException("--replicate " + replicate + ": replicates count from 0.");
    }
    return replicate == null ? start.seed() : Sweep.seedOf(start.seed(), parameters, replicate);
  }

  /** The systems and the picture are set up before the real load, and may depend on these. */
  @SuppressWarnings("unchecked") // A record's class is final.
  private P savedIn(Path save) {
    // A bare world loses the systems' state. What the real load loses, that one tells.
    Logger log = Logger.getLogger("dev.gatun");
    log.setFilter(_ -> false);
    try (World scratch = World.create()) {
      var _ = SaveFile.loader().acceptLosses().load(scratch, save);
      return scratch.findResource((Class<P>) defaults.getClass()).orElse(defaults);
    } finally {
      log.setFilter(null);
    }
  }

  @Override
  public final void populate(SceneContext context) {
    context.world().setResource(parameters);
    model.populate(parameters, context.world());
  }

  @Override
  public void addSystems(SceneContext context, ScheduleBuilder schedule) {
    model.addSystems(parameters, context.world(), schedule);
  }

  @Override
  public void finish(SceneContext context, Report report) {
    Map<String, @Nullable Object> values = Measures.of(model).read(context.world());
    StringJoiner line = new StringJoiner(", ");
    values.forEach((name, value) -> line.add(name + " " + (value == null ? "missing" : value)));
    context.out().println(line);
    report
        .put("seed", Long.toString(context.world().seed()))
        .put("parameters", Sweep.valuesOf(parameters))
        .put("values", values);
  }

  @Override
  public final double step() {
    return model.step();
  }

  private BadInputException noCount() {
    return new BadInputException(
        "--entities means nothing to this model. Use --set with one of: " + describeDefaults());
  }
}
