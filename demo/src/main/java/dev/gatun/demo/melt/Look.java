package dev.gatun.demo.melt;

import dev.gatun.demo.melt.Dynamics.Box;
import dev.gatun.demo.melt.Dynamics.Place;
import dev.gatun.demo.melt.Dynamics.Site;
import dev.gatun.demo.scene.Beads;
import dev.gatun.render.Layer;
import dev.gatun.render.Renderer;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Slot;
import dev.gatun.render.view.CameraControl;
import dev.gatun.render.view.Overlay;
import java.util.Locale;

/** How the melt is drawn. An atom is blue on its site in the crystal, and glows as it strays. */
final class Look {
  private Look() {}

  static void apply(Renderer renderer, Box box) {
    renderer.setLayers(
        Layer.billboards(Beads.glossy(renderer.assets()))
            .bind(Slot.POSITION, Place.class, "x", "y", "z")
            .size(1.08f)
            .reads(Site.class)
            .shader("atom", shader(box)));
    renderer.setBackground(Color.srgb(0x141824));
    double reach = box.x();
    renderer
        .view()
        .perspective(0.5, reach / 20, 40 * reach)
        .moveTo(1.75 * reach, 1.3 * reach, 2.45 * reach)
        .lookAt(0, -0.08 * reach, 0);
    renderer.setControl(CameraControl.orbit(0, -0.08 * reach, 0));
  }

  static void caption(Renderer renderer, Thermo now) {
    Overlay overlay = renderer.overlay();
    overlay.setScale(Math.max(1, renderer.view().height() / 360));
    float left = overlay.lineHeight();
    float top = renderer.view().height() - 5 * overlay.lineHeight();
    String labels = "temperature\npressure\npotential energy\ntotal energy";
    String values =
        String.format(
            Locale.ROOT,
            "%.4f\n%.4f\n%.4f\n%.4f",
            now.temperature(),
            now.pressure(),
            now.potential(),
            now.total());
    overlay.text(left, top, labels, 0xFF98A4B8);
    overlay.text(2 * left + overlay.textWidth(labels), top, values, 0xFFFFFFFF);
  }

  private static String shader(Box box) {
    return """
    void shade(inout Entity atom) {
      const vec3 box = vec3(%s, %s, %s);
      float strayed = distance(atom.position, get_Site());
      vec3 colour = mix(vec3(0.06, 0.3, 1.0), vec3(0.2, 0.62, 1.0), smoothstep(0.1, 0.4, strayed));
      colour = mix(colour, vec3(1.0, 0.2, 0.06), smoothstep(0.52, 0.62, strayed));
      colour = mix(colour, vec3(1.0, 0.66, 0.14), smoothstep(0.65, 1.4, strayed));
      atom.position = mod(atom.position, box) - box / 2.0;

      // Light fades with the depth below each face, as if the atoms above cast shade.
      vec3 open = exp(0.9 * (abs(atom.position) - box / 2.0 + 0.4)) * vec3(0.8, 1.9, 1.35);
      atom.color.rgb = colour * (0.03 + max(open.x, max(open.y, open.z)));
    }
    """
        .formatted(box.x(), box.y(), box.z());
  }
}
