package dev.gatun.render;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.gatun.component.ComponentType;
import dev.gatun.query.Chunk;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.render.component.AmbientLight;
import dev.gatun.render.component.Camera;
import dev.gatun.render.component.DirectionalLight;
import dev.gatun.render.component.Hidden;
import dev.gatun.render.component.PointLight;
import dev.gatun.render.pass.Lighting;
import dev.gatun.render.view.View;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Rotation;
import dev.gatun.spatial.WorldTransform;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import org.joml.Matrix3f;
import org.joml.Vector3f;

/** Reads the camera and the lights out of a world's columns, without garbage. */
final class SceneReader {
  static final QuerySpec SPEC =
      QuerySpec.builder()
          .anyOf(Camera.class, DirectionalLight.class, PointLight.class, AmbientLight.class)
          .optionalRead(Camera.class, DirectionalLight.class, PointLight.class, AmbientLight.class)
          .optionalRead(Position.class, Rotation.class, WorldTransform.class)
          .without(Hidden.class)
          .build();

  private static final ComponentType<?> CAMERA = ComponentType.of(Camera.class);
  private static final ComponentType<?> SUN = ComponentType.of(DirectionalLight.class);
  private static final ComponentType<?> LAMP = ComponentType.of(PointLight.class);
  private static final ComponentType<?> AMBIENT = ComponentType.of(AmbientLight.class);
  private static final ComponentType<?> POSITION = ComponentType.of(Position.class);
  private static final ComponentType<?> ROTATION = ComponentType.of(Rotation.class);
  private static final ComponentType<?> PLACED = ComponentType.of(WorldTransform.class);
  // A position, a colour and a range.
  private static final int LAMP_FLOATS = 7;

  private final View view;
  private final Lighting lighting;
  private final Consumer<Chunk> visitor = this::visit;
  private final float[] v = new float[12];
  private final Vector3f vector = new Vector3f();
  private final Matrix3f basis = new Matrix3f();
  private float[] lamps = {};
  private long camera;
  private boolean lit;

  SceneReader(View view, Lighting lighting) {
    this.view = view;
    this.lighting = lighting;
  }

  /** Updates the view and the lighting, and returns the camera entity, or 0. */
  long read(Query<?> query) {
    camera = 0;
    lit = lighting.hasEnvironment();
    lighting.clear();
    query.forEachChunk(visitor);
    if (!lit) {
      // A key and a fill that follow the eye show any unlit world.
      lighting.ambient(0.3f, 0.3f, 0.3f);
      lighting.directional(
          view.rotation().transform(vector.set(0.5f, -0.7f, -0.6f)), 0.9f, 0.9f, 0.9f, 0);
      lighting.directional(
          view.rotation().transform(vector.set(-0.8f, 0.1f, -0.4f)), 0.2f, 0.2f, 0.2f, 0);
    }
    return camera;
  }

  private void visit(Chunk chunk) {
    if (camera == 0 && chunk.size() > 0 && load(chunk, CAMERA, 0)) {
      camera = chunk.entity(0);
      readCamera(chunk, 0);
    }
    if (chunk.has(LAMP)) {
      readLamps(chunk);
    }
    int rows = chunk.has(SUN) || chunk.has(AMBIENT) ? chunk.size() : 0;
    for (int row = 0; row < rows; row++) {
      if (load(chunk, SUN, row)) {
        lighting.directional(vector.set(v), v[3], v[4], v[5], v[6]);
      }
      if (load(chunk, AMBIENT, row)) {
        lighting.ambient(v[0], v[1], v[2]);
      }
    }
    lit |= chunk.has(SUN) || chunk.has(LAMP) || chunk.has(AMBIENT);
  }

  // There may be thousands, so each column is looked up once.
  private void readLamps(Chunk chunk) {
    if (lamps.length < LAMP_FLOATS * chunk.size()) {
      lamps = new float[2 * LAMP_FLOATS * chunk.size()];
    }
    for (int axis = 0; axis < 3; axis++) {
      if (chunk.has(PLACED)) {
        loadColumn(chunk, PLACED, 4 * axis + 3, axis);
      } else if (chunk.has(POSITION)) {
        loadColumn(chunk, POSITION, axis, axis);
      }
    }
    for (int field = 0; field < 4; field++) {
      loadColumn(chunk, LAMP, field, 3 + field);
    }
    boolean placed = chunk.has(PLACED) || chunk.has(POSITION);
    for (int at = 0; at < LAMP_FLOATS * chunk.size(); at += LAMP_FLOATS) {
      lighting.point(
          placed ? vector.set(lamps[at], lamps[at + 1], lamps[at + 2]) : vector.zero(),
          lamps[at + 3],
          lamps[at + 4],
          lamps[at + 5],
          lamps[at + 6]);
    }
  }

  private void loadColumn(Chunk chunk, ComponentType<?> type, int field, int lampFloat) {
    MemorySegment column = chunk.column(type, field);
    long offset = chunk.offset(type, field);
    long stride = chunk.stride(type, field);
    for (int row = 0, rows = chunk.size(); row < rows; row++) {
      lamps[LAMP_FLOATS * row + lampFloat] = column.get(JAVA_FLOAT, offset + row * stride);
    }
  }

  private void readCamera(Chunk chunk, int row) {
    if (v[1] > 0) {
      view.orthographic(v[1], v[2], v[3]);
    } else {
      view.perspective(v[0], v[2], v[3]);
    }
    view.position().set(position(chunk, row));
    view.rotation().identity();
    if (load(chunk, PLACED, row)) {
      view.rotation()
          .setFromUnnormalized(basis.set(v[0], v[4], v[8], v[1], v[5], v[9], v[2], v[6], v[10]));
    } else if (load(chunk, ROTATION, row)) {
      view.rotation().set(v[0], v[1], v[2], v[3]);
    }
    if (!view.rotation().normalize().isFinite()) {
      view.rotation().identity();
    }
  }

  private Vector3f position(Chunk chunk, int row) {
    if (load(chunk, PLACED, row)) {
      return vector.set(v[3], v[7], v[11]);
    }
    return load(chunk, POSITION, row) ? vector.set(v) : vector.zero();
  }

  /** Loads a component of floats into {@code v}, if the chunk has it. */
  private boolean load(Chunk chunk, ComponentType<?> type, int row) {
    if (!chunk.has(type)) {
      return false;
    }
    for (int field = 0; field < type.layout().fields().size(); field++) {
      long at = chunk.offset(type, field) + (long) row * chunk.stride(type, field);
      v[field] = chunk.column(type, field).get(JAVA_FLOAT, at);
    }
    return true;
  }
}
