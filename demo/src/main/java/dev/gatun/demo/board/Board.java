package dev.gatun.demo.board;

import dev.gatun.render.Layer;
import dev.gatun.render.Renderer;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Slot;
import dev.gatun.render.view.CameraControl;
import dev.gatun.render.view.Overlay;
import dev.gatun.render.view.View;
import dev.gatun.system.Time;
import dev.gatun.world.World;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A square of cells seen from above, at one unit a cell.
 *
 * @param side the cells along each edge
 */
public record Board(int side) {
  private static final double MARGIN = 1.05;
  private static final double LEAST_CELLS = 2;
  private static final double MOST_CELLS = 1e5;
  private static final int BACKGROUND = 0x12151C;
  private static final int PADDING = 8;

  /** A line of the legend. */
  public record Entry(long count, String things) {}

  /** Fits the board into the view, and lets the user pan and zoom. */
  public void frame(Renderer renderer) {
    View view = renderer.view();
    view.orthographic(MARGIN * side / Math.min(1, view.aspect()), 0, 20)
        .moveTo(side / 2.0, side / 2.0, 10);
    renderer.setBackground(Color.srgb(BACKGROUND));
    renderer.setControl(CameraControl.panAndZoom(LEAST_CELLS, MOST_CELLS));
  }

  /**
   * Returns a layer with a picture in the cell of each entity whose component has an {@code int
   * cell}.
   *
   * @param style GLSL statements that go on to change {@code piece}, and may read the component
   */
  public Layer pieces(Class<?> component, Material picture, String style) {
    String source =
        """
        void shade(inout Entity piece) {
          int cell = %s_cell();
          piece.position = vec3(vec2(cell %% %2$s, cell / %2$s) + 0.5, 1.0);
          %3$s
        }
        """
            .formatted(component.getSimpleName(), side, style);
    // The binding picks the entities, and the shader replaces the position that it gives.
    return Layer.billboards(picture)
        .bind(Slot.POSITION, component, "cell", "cell")
        .reads(component)
        .shader(component.getSimpleName(), source);
  }

  /** Writes the step and some more lines into the lower left corner of the next frame. */
  public static void legend(World world, Renderer renderer, Entry... lines) {
    long step = world.findResource(Time.class).orElse(Time.ZERO).tick();
    List<String> texts =
        Stream.concat(Stream.of(new Entry(step, "Step")), Stream.of(lines))
            .map(line -> String.format(Locale.ROOT, "%s: %,d", line.things, line.count))
            .toList();
    String text = String.join("\n", texts);
    Overlay overlay = renderer.overlay();
    int height = texts.size() * overlay.lineHeight();
    int y = renderer.view().height() - height - 2 * PADDING;
    overlay.rectangle(
        PADDING,
        y - PADDING,
        overlay.textWidth(text) + 2 * PADDING,
        height + 2 * PADDING,
        0xE0000000 | BACKGROUND);
    overlay.text(2 * PADDING, y, text, 0xFFD0D6E2);
  }
}
