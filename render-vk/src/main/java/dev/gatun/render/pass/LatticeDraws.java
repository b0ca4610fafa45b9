package dev.gatun.render.pass;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.column.LatticePlane;
import dev.gatun.render.column.LatticeSpec;
import dev.gatun.render.component.Color;
import dev.gatun.render.shader.Shader;
import dev.gatun.render.view.View;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Pipeline;
import dev.gatun.render.vk.PipelineBuilder;
import dev.gatun.render.vk.PipelineBuilder.Blend;
import dev.gatun.render.vk.PipelineLayout;
import dev.gatun.render.vk.Recorder;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Records the draws of all lattices. Pipelines outlast the layers, which may change each frame. */
final class LatticeDraws implements Owned {
  /** In the order of the constants in {@code lattice.frag}. */
  private enum Pass {
    SOLID,
    /** The opaque pixels of a layer that also has translucent ones. */
    CUT_OUT,
    TRANSLUCENT,
    PICKING
  }

  private record Variant(int format, boolean smooth, LatticeSpec.Lookup lookup, Pass pass) {}

  /** A plane with its colours as the shader takes them. */
  private static final class Draw {
    final LatticePlane plane;
    final int layersAbove;
    final short[] halves;
    boolean opaque;
    boolean translucent;
    int word;
    float distance;

    Draw(LatticePlane plane, int layersAbove) {
      this.plane = plane;
      this.layersAbove = layersAbove;
      List<Color> colors = plane.spec().shading().colors();
      halves = new short[4 * colors.size()];
      int at = 0;
      for (Color color : colors) {
        halves[at++] = Float.floatToFloat16(color.red() * color.alpha());
        halves[at++] = Float.floatToFloat16(color.green() * color.alpha());
        halves[at++] = Float.floatToFloat16(color.blue() * color.alpha());
        halves[at++] = Float.floatToFloat16(color.alpha());
        opaque |= color.alpha() == 1;
        translucent |= color.alpha() < 1;
      }
    }
  }

  private static final Comparator<Draw> BACK_TO_FRONT =
      Comparator.<Draw>comparingDouble(draw -> draw.distance)
          .thenComparingInt(draw -> draw.layersAbove)
          .reversed();

  private final PipelineLayout layout;
  private final AttachmentFormats formats;
  private final Map<Variant, Pipeline> pipelines = new HashMap<>();
  private final List<Draw> draws = new ArrayList<>();
  private final List<Draw> translucent = new ArrayList<>();
  private final ByteBuffer push =
      ByteBuffer.allocate(PipelineLayout.PUSH_BYTES).order(ByteOrder.nativeOrder());
  private final Vector3d normal = new Vector3d();
  private final Vector3d back = new Vector3d();
  private int planesWord;

  LatticeDraws(PipelineLayout layout, AttachmentFormats formats) {
    this.layout = layout;
    this.formats = formats;
  }

  void set(List<LatticePlane> planes) {
    draws.clear();
    planes.forEach(plane -> draws.add(new Draw(plane, planes.size() - 1 - draws.size())));
    translucent.clear();
    draws.stream().filter(draw -> draw.translucent).forEach(translucent::add);
  }

  /** Returns the room that the colours and the translucent planes take in the table. */
  long tableWords() {
    long words = 4L * translucent.size();
    for (int i = 0; i < draws.size(); i++) {
      words += draws.get(i).halves.length / 2;
    }
    return words;
  }

  /** Writes them at its start, the planes from back to front, and returns the next word. */
  int writeTable(MemorySegment table, View view) {
    int word = 0;
    for (int i = 0; i < draws.size(); i++) {
      Draw draw = draws.get(i);
      draw.word = word;
      MemorySegment.copy(
          draw.halves, 0, table, JAVA_SHORT, (long) word * Integer.BYTES, draw.halves.length);
      word += draw.halves.length / 2;
    }
    for (int i = 0; i < translucent.size(); i++) {
      translucent.get(i).distance = distance(translucent.get(i).plane, view);
    }
    // The order is right for parallel planes.
    translucent.sort(BACK_TO_FRONT);
    planesWord = word;
    for (int i = 0; i < translucent.size(); i++) {
      LatticePlane plane = translucent.get(i).plane;
      faceTheEye(plane, view);
      for (int axis = 0; axis < 3; axis++) {
        table.setAtIndex(JAVA_FLOAT, word++, (float) normal.get(axis));
      }
      table.setAtIndex(JAVA_FLOAT, word++, (float) -normal.dot(plane.origin()));
    }
    return word;
  }

  boolean isEmpty() {
    return draws.isEmpty();
  }

  int planesWord() {
    return planesWord;
  }

  int translucentCount() {
    return translucent.size();
  }

  /** Draws the pixels that hide what is behind them; when picking, as no entity. */
  void drawOpaque(Recorder recorder, boolean picking) {
    for (int i = 0; i < draws.size(); i++) {
      Draw draw = draws.get(i);
      if (draw.opaque) {
        record(
            recorder, draw, picking ? Pass.PICKING : draw.translucent ? Pass.CUT_OUT : Pass.SOLID);
      }
    }
  }

  /** Draws the rest of one translucent plane; they count from the back. */
  void drawTranslucent(Recorder recorder, int index) {
    record(recorder, translucent.get(index), Pass.TRANSLUCENT);
  }

  /** Sets {@link #normal} to that of the plane's side which the eye sees. */
  private void faceTheEye(LatticePlane plane, View view) {
    plane.across().cross(plane.up(), normal).normalize();
    double side =
        view.isOrthographic()
            ? normal.dot(view.rotation().transformPositiveZ(back))
            : normal.dot(view.position()) - normal.dot(plane.origin());
    if (side < 0) {
      normal.negate();
    }
  }

  /** It is a float, so that layers in one plane come out equal in spite of rounding. */
  private float distance(LatticePlane plane, View view) {
    faceTheEye(plane, view);
    double height = normal.dot(view.position()) - normal.dot(plane.origin());
    return (float)
        (view.isOrthographic()
            ? height / normal.dot(view.rotation().transformPositiveZ(back))
            : height);
  }

  private void record(Recorder recorder, Draw draw, Pass pass) {
    LatticePlane plane = draw.plane;
    if (plane.bands().isEmpty()) {
      return;
    }
    LatticeSpec.Shading shading = plane.spec().shading();
    var variant =
        new Variant(plane.spec().field().format(), shading.smooth(), shading.lookup(), pass);
    recorder.bind(pipelines.computeIfAbsent(variant, this::build));
    // Just behind the entities in its plane, and behind later layers, whatever the rounding.
    vkCmdSetDepthBias(
        recorder.handle(), -16f * (1 + draw.layersAbove), 0, -1 - draw.layersAbove / 8f);
    for (LatticePlane.Band band : plane.bands()) {
      push.clear();
      put(plane.origin());
      put(plane.across());
      put(plane.up());
      push.putInt(plane.columns())
          .putInt(band.firstRow())
          .putInt(band.endRow())
          .putInt(band.firstBoundRow())
          .putInt(band.endBoundRow())
          .putInt(band.address())
          // A stride that no int holds is only ever multiplied by 0.
          .putInt((int) plane.columnStride())
          .putInt((int) plane.rowStride())
          .putFloat(shading.low())
          .putFloat(shading.scale())
          .putInt(draw.word)
          .putInt(shading.colors().size() - 1);
      recorder.bind(VK_PIPELINE_BIND_POINT_GRAPHICS, band.set());
      recorder.push(layout, push);
      vkCmdDraw(recorder.handle(), 4, 1, 0, 0);
    }
  }

  private void put(Vector3dc vector) {
    push.putFloat((float) vector.x())
        .putFloat((float) vector.y())
        .putFloat((float) vector.z())
        .putFloat(0);
  }

  @SuppressWarnings("EnumOrdinal") // The shader numbers them alike.
  private Pipeline build(Variant variant) {
    return new PipelineBuilder("lattice", Shader.LATTICE_VERT.code(), Shader.LATTICE_FRAG.code())
        .constants(
            variant.format,
            variant.smooth ? 1 : 0,
            variant.lookup.ordinal(),
            variant.pass.ordinal())
        .topology(VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP)
        .blend(variant.pass == Pass.TRANSLUCENT ? Blend.OVER : Blend.REPLACE)
        .biased()
        .build(layout, variant.pass == Pass.PICKING ? formats.picking() : formats.scene());
  }

  @Override
  public void close() {
    pipelines.values().forEach(Pipeline::close);
    pipelines.clear();
  }
}
