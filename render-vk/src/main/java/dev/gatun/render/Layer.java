package dev.gatun.render;

import dev.gatun.component.ComponentType;
import dev.gatun.error.GatunException;
import dev.gatun.render.column.LayerSpec;
import dev.gatun.render.column.LayerSpec.Binding;
import dev.gatun.render.column.LayerSpec.Kind;
import dev.gatun.render.component.Camera;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Flip;
import dev.gatun.render.component.Hidden;
import dev.gatun.render.component.Image;
import dev.gatun.render.component.Line;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.component.Pivot;
import dev.gatun.render.component.PointLight;
import dev.gatun.render.component.Slot;
import dev.gatun.render.component.Sprite;
import dev.gatun.render.error.RenderError;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Rotation;
import dev.gatun.spatial.Scale;
import dev.gatun.spatial.WorldTransform;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.joml.Vector4f;
import org.jspecify.annotations.Nullable;

/**
 * Says which entities to draw, as what, and from which fields. Each setting changes this layer, and
 * returns it. Not thread-safe.
 *
 * <p>A new layer draws every entity that has a {@link Position} and is not {@link Hidden}, and uses
 * the other built-in components where an entity has them. A renderer copies a layer when it is
 * given one, and reports mistakes then, as {@link RenderError#BAD_LAYER} or {@link
 * RenderError#BAD_SHADER}.
 *
 * {@snippet :
 * renderer.setLayers(Layer.sprites().bind(Slot.POSITION, Body.class, "x", "y").size(0.1f));
 * }
 */
public final class Layer {
  private static final int MAX_TRAIL_POINTS = 256;

  private final Kind kind;
  private final Map<Slot, Binding> bindings = new EnumMap<>(Slot.class);
  private final List<ComponentType<?>> with = new ArrayList<>();
  private final List<ComponentType<?>> without = new ArrayList<>();
  private final List<ComponentType<?>> reads = new ArrayList<>();
  private Color tint = Color.white();
  private float size = 1;
  private Mesh mesh = Mesh.CUBE;
  private Material material = Material.OWN;
  private Image image = new Image(-1, 0);
  private boolean sortsByY;
  private LayerSpec.Trail trail = new LayerSpec.Trail(1, 1, Float.MAX_VALUE);
  private String shaderName = "";
  private @Nullable String shaderSource;

  private Layer(Kind kind) {
    this.kind = kind;
    bind(Slot.POSITION, Position.class).without(Hidden.class);
    bindOptional(Slot.COLOR, Color.class).bindOptional(Slot.TRANSFORM, WorldTransform.class);
  }

  /**
   * Returns the layers that a renderer starts with: meshes, images, lines and sprites for entities
   * with a {@link Mesh}, {@link Image}, {@link Line} or {@link Sprite}, and points for the rest.
   */
  public static List<Layer> defaults() {
    return List.of(
        meshes().with(Mesh.class),
        images().with(Image.class),
        lines(),
        sprites().with(Sprite.class),
        points()
            .without(
                Mesh.class, Image.class, Line.class, Sprite.class, Camera.class, PointLight.class));
  }

  /** Returns a layer of single pixels. */
  public static Layer points() {
    return new Layer(Kind.POINTS);
  }

  /** Returns a layer of lines one pixel wide, for entities with a {@link Line}. */
  public static Layer lines() {
    return new Layer(Kind.LINES).bind(Slot.LINE, Line.class).oriented();
  }

  /** Returns a layer of additive glows. One that would be under three pixels wide dims instead. */
  public static Layer sprites() {
    return new Layer(Kind.GLOWS).bindOptional(Slot.SIZE, Sprite.class);
  }

  /**
   * Returns a layer of unlit squares that face the camera and show a material's base colour. They
   * blend if the material does, and are otherwise cut out. Bind {@link Slot#SCALE} to stretch them,
   * {@link Slot#ROTATION} to roll them, and {@link Slot#MATERIAL} to give each its own.
   */
  public static Layer billboards(Material picture) {
    return new Layer(Kind.BILLBOARDS).bindOptional(Slot.SIZE, Sprite.class).material(picture);
  }

  /** Returns a layer of flat pictures, for entities with an {@link Image}. */
  public static Layer images() {
    return new Layer(Kind.IMAGES)
        .oriented()
        .bindOptional(Slot.IMAGE, Image.class, "id")
        .bindOptional(Slot.FRAME, Image.class, "frame")
        .bindOptional(Slot.PIVOT, Pivot.class)
        .bindOptional(Slot.FLIP, Flip.class);
  }

  /** Returns a layer in which entities without an {@link Image} of their own show this one. */
  public static Layer images(Image picture) {
    Layer layer = images();
    layer.image = picture;
    return layer;
  }

  /**
   * Returns a layer of glowing, fading lines through where each entity has been. They are as thin
   * as can be drawn, unless they have a {@link #size}. Frames in which the world's time stands
   * still do not count, and the trails end when it goes back.
   *
   * @param points how many places are kept of each entity, from 1 to 256
   * @param framesApart how many frames lie between two of them
   */
  public static Layer trails(int points, int framesApart) {
    if (points < 1 || points > MAX_TRAIL_POINTS || framesApart < 1) {
      throw RenderError.BAD_LAYER.exception(
          "A trail cannot have %s points that are %s frames apart. Give it 1 to %s, at least 1 apart."
              .formatted(points, framesApart, MAX_TRAIL_POINTS));
    }
    Layer layer = new Layer(Kind.TRAILS).size(0);
    layer.trail = new LayerSpec.Trail(points, framesApart, Float.MAX_VALUE);
    return layer;
  }

  /** Returns a layer of lit meshes, culled on the GPU. */
  public static Layer meshes() {
    return new Layer(Kind.MESHES)
        .oriented()
        .bindOptional(Slot.MESH, Mesh.class)
        .bindOptional(Slot.MATERIAL, Material.class);
  }

  /**
   * Takes a slot from fields of a component, which entities must then have. With no names, it takes
   * all fields. The name of an array or nested record stands for all of its numbers.
   *
   * @throws GatunException with {@link RenderError#BAD_LAYER} if this kind of layer has no use for
   *     the slot
   */
  public Layer bind(Slot slot, Class<?> component, String... fields) {
    return bind(slot, ComponentType.of(component), fields);
  }

  /** Takes a slot from a component that was defined at run time. */
  public Layer bind(Slot slot, ComponentType<?> component, String... fields) {
    return bind(slot, new Binding(component, List.of(fields), true));
  }

  private Layer bind(Slot slot, Binding binding) {
    if (!kind.slots().contains(slot)) {
      throw RenderError.BAD_LAYER.exception(
          "A layer of %s cannot honour %s. It takes %s; a shader can read other fields."
              .formatted(kindName(), slot, kind.slots()));
    }
    bindings.put(slot, binding);
    return this;
  }

  /**
   * Takes a slot as {@link #bind} does, but also draws entities that lack the component. Every
   * entity needs a position.
   */
  public Layer bindOptional(Slot slot, Class<?> component, String... fields) {
    if (slot == Slot.POSITION) {
      throw RenderError.BAD_LAYER.exception("A position cannot be optional. Use bind.");
    }
    return bind(slot, new Binding(ComponentType.of(component), List.of(fields), false));
  }

  private Layer oriented() {
    return bindOptional(Slot.ROTATION, Rotation.class).bindOptional(Slot.SCALE, Scale.class);
  }

  /** Draws only entities that have all of these. */
  public Layer with(Class<?>... components) {
    Arrays.stream(components).map(ComponentType::of).forEach(with::add);
    return this;
  }

  /** Draws only entities that have this. */
  public Layer with(ComponentType<?> component) {
    with.add(component);
    return this;
  }

  /** Draws only entities that have none of these. */
  public Layer without(Class<?>... components) {
    Arrays.stream(components).map(ComponentType::of).forEach(without::add);
    return this;
  }

  /** Draws only entities that lack this. */
  public Layer without(ComponentType<?> component) {
    without.add(component);
    return this;
  }

  /** Multiplies every entity's colour. */
  public Layer tint(Color color) {
    tint = color;
    return this;
  }

  /**
   * Sets the diameter of sprites and billboards, or the width of trails, that have none of their
   * own.
   */
  public Layer size(float diameter) {
    size = diameter;
    return this;
  }

  /** Sets the mesh of entities that have none of their own. */
  public Layer mesh(Mesh value) {
    mesh = value;
    return this;
  }

  /** Sets the material of entities that have none of their own. */
  public Layer material(Material value) {
    material = value;
    return this;
  }

  /**
   * Of things at the same depth, draws those with a lower y in front, as a top-down game does. All
   * such layers are sorted together. It is for images, billboards, sprites and blended meshes.
   */
  public Layer sortByY() {
    if (!kind.sortable()) {
      throw RenderError.BAD_LAYER.exception("A layer of " + kindName() + " cannot be sorted by y.");
    }
    sortsByY = true;
    return this;
  }

  /**
   * Starts a trail anew when its entity moves further than this in a frame, as across a periodic
   * edge.
   */
  public Layer breakAt(float distance) {
    if (kind != Kind.TRAILS || !(distance > 0)) {
      throw RenderError.BAD_LAYER.exception(
          "A layer of %s cannot break at %s. Only trails do, at a positive distance."
              .formatted(kindName(), distance));
    }
    trail = new LayerSpec.Trail(trail.points(), trail.framesApart(), distance);
    return this;
  }

  private String kindName() {
    return kind == Kind.GLOWS ? "sprites" : kind.name().toLowerCase(Locale.ROOT);
  }

  /** Runs a GLSL file's {@code void shade(inout Entity entity)} for each entity. It is read now. */
  public Layer shader(Path file) {
    try {
      byte[] bytes = Files.readAllBytes(file);
      boolean wide = bytes.length > 1 && (bytes[0] & bytes[1] & 0xFE) == 0xFE;
      return shader(
          file.toString(),
          new String(bytes, wide ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw RenderError.BAD_SHADER.exception("Cannot read the shader " + file + ": " + e, e);
    }
  }

  /**
   * Runs {@code void shade(inout Entity entity)} for each entity; errors give {@code name} as the
   * file.
   */
  public Layer shader(String name, String source) {
    shaderName = name;
    // Editors add byte order marks, and word processors no-break spaces; GLSL allows neither.
    shaderSource = source.replace('\uFEFF', ' ').replace('\u00A0', ' ').replaceAll("\r\n?", "\n");
    return this;
  }

  /** Generates accessors for the shader, such as {@code Velocity_x()}. They give zero if absent. */
  public Layer reads(Class<?>... components) {
    Arrays.stream(components).map(ComponentType::of).forEach(reads::add);
    return this;
  }

  /** Generates accessors for a component that was defined at run time. */
  public Layer reads(ComponentType<?> component) {
    reads.add(component);
    return this;
  }

  LayerSpec toSpec() {
    return new LayerSpec(
        kind,
        Map.copyOf(bindings),
        List.copyOf(with),
        List.copyOf(without),
        new Vector4f(tint.red(), tint.green(), tint.blue(), tint.alpha()),
        size,
        mesh.id(),
        material.id(),
        image,
        sortsByY,
        trail,
        shaderSource == null
            ? null
            : new LayerSpec.Custom(shaderName, shaderSource, List.copyOf(reads)));
  }
}
