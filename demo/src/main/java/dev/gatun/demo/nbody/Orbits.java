package dev.gatun.demo.nbody;

import dev.gatun.demo.nbody.PointMass.Place;
import dev.gatun.demo.scene.BadInputException;
import dev.gatun.render.Layer;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Slot;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The trails behind the bodies. The more bodies there are, the fewer points each gets. */
final class Orbits {
  private static final int MOST_FRAMES = 1_000_000;
  private static final int MOST_POINTS = 256;
  private static final int SEGMENTS_WITHOUT_GPU = 50_000;
  private static final int SEGMENTS_WITH_GPU = 1_000_000;

  @Option(
      names = "--trails",
      paramLabel = "FRAMES",
      description =
          "How many frames a trail lasts; 0 turns them off. Default: 1024, and less in a crowd.")
  private @Nullable Integer frames;

  private int length;

  void check() {
    if (frames != null && (frames < 0 || frames > MOST_FRAMES)) {
      throw new BadInputException("--trails is %s. Give 0 to %s.".formatted(frames, MOST_FRAMES));
    }
  }

  /** Returns how many frames the trails of the last layer last. */
  int length() {
    return length;
  }

  /** Returns the layer, unless trails are off, or by default too dear for so many bodies. */
  Optional<Layer> layer(int bodies, boolean software) {
    int affordable =
        Math.min(MOST_POINTS, (software ? SEGMENTS_WITHOUT_GPU : SEGMENTS_WITH_GPU) / bodies);
    // Long trails in a crowd would hide it.
    int usual = affordable < 2 ? 0 : Math.clamp(20_000 / bodies, 24, 1024);
    length = frames == null ? usual : frames;
    if (length == 0) {
      return Optional.empty();
    }
    int apart = Math.ceilDiv(length, Math.max(2, affordable));
    return Optional.of(
        Layer.trails(Math.ceilDiv(length, apart), apart)
            .bind(Slot.POSITION, Place.class)
            .tint(Color.white().times(0.15f)));
  }
}
