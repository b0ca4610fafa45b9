package dev.gatun.render;

import dev.gatun.error.GatunException;
import dev.gatun.query.Query;
import dev.gatun.query.Row;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.column.SlabBuffers;
import dev.gatun.render.component.Color;
import dev.gatun.render.error.RenderError;
import dev.gatun.render.input.Input;
import dev.gatun.render.input.InputEvent;
import dev.gatun.render.library.LibrarySettings;
import dev.gatun.render.pass.AssetStore;
import dev.gatun.render.pass.Lighting;
import dev.gatun.render.view.CameraControl;
import dev.gatun.render.view.Overlay;
import dev.gatun.render.view.View;
import dev.gatun.render.vk.Adapter;
import dev.gatun.render.vk.GpuImage;
import dev.gatun.render.vk.Instance;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.window.Window;
import dev.gatun.schedule.SystemBuilder;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.system.Phase;
import dev.gatun.system.Time;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Draws a world from its columns, off screen or in a window.
 *
 * {@snippet :
 * try (World world = World.create();
 *     Renderer renderer = Renderer.builder(world).window("Hello").build()) {
 *   world.spawn(new Position(0, 0, 0), Mesh.CUBE);
 *   while (renderer.poll()) {
 *     renderer.render();
 *   }
 * }
 * }
 *
 * <p>Only the thread that built a renderer may use it. Methods that read the world run between
 * ticks or in an exclusive system. The world and the renderer may close in either order. Failures
 * are {@link GatunException}s with a {@link RenderError}.
 *
 * <p>It puts its {@link View}, {@link Overlay} and {@link Input} into the world as resources, and
 * sends {@link InputEvent}s.
 */
public final class Renderer implements AutoCloseable {
  static {
    LibrarySettings.avoidUnsafe();
  }

  private static final String SYSTEM_NAME = "Renderer.render";

  private final Thread thread = Thread.currentThread();
  private final View view = new View();
  private final Overlay overlay = new Overlay();
  private final Lighting lighting = new Lighting();
  private final SceneReader scene = new SceneReader(view, lighting);
  private final Owner owner;
  private final World world;
  private final Query<Row> sceneQuery;
  private final @Nullable Window window;
  private final @Nullable InputPump pump;
  private final Gpu gpu;
  private final Assets assets;
  private @Nullable CameraControl control;
  private FrameStats stats = new FrameStats(0, 0, 0, 0, 0);
  private long lastFrameNanos = System.nanoTime();
  private boolean closed;

  Renderer(RendererBuilder options, Owner owner) {
    this.owner = owner;
    world = options.world;
    sceneQuery = world.query(SceneReader.SPEC);
    window =
        options.title == null
            ? null
            : owner.own(new Window(options.title, options.width, options.height));
    gpu = new Gpu(options, window, owner);
    owner.onClose(world.memory().onSlabRelease(gpu.slabs::release)::close);
    assets = new Assets(world, this::store);
    owner.onClose(world.labels().afterLoad(assets.missing::afterLoad)::close);
    setLayers(Layer.defaults());
    view.resize(options.width, options.height);
    var input = new Input();
    pump = window == null ? null : new InputPump(world, window, view, input);
    if (window != null) {
      follow(window);
    }
    world.setResource(view);
    world.setResource(overlay);
    world.setResource(input);
  }

  /** Starts the choices for a renderer of {@code world}. */
  public static RendererBuilder builder(World world) {
    return new RendererBuilder(world);
  }

  /** Returns whether a window could be opened. Call it on the thread that would open one. */
  public static boolean hasDisplay() {
    return Window.start();
  }

  /** Returns the names of the devices that can render. */
  public static List<String> devices() {
    try (Instance instance = Instance.create(List.of(), null)) {
      return Adapter.list(instance, 0).stream()
          .filter(a -> a.lacks().isEmpty())
          .map(Adapter::name)
          .toList();
    }
  }

  /**
   * Delivers a window's input and new size, and moves the camera as its control says. Returns false
   * once the user has asked to close the window. Off screen, it just returns true.
   */
  public boolean poll() {
    checkUsable();
    if (window == null || pump == null) {
      return true;
    }
    window.poll();
    follow(window);
    pump.pump(control, control == null ? 0 : scene.read(sceneQuery));
    return !window.closeRequested();
  }

  private void follow(Window shown) {
    if (!shown.minimized()) {
      view.resize(shown.width(), shown.height());
      overlay.setScale(Math.round(shown.contentScale()));
    }
  }

  /**
   * Waits for the previous frame, starts drawing the world as it is now, and clears the overlay. It
   * returns while the GPU is still at work, and draws nothing while the window is minimized.
   */
  public void render() {
    checkUsable();
    assets.missing.beforeFrame(true);
    render(sceneQuery, gpu.queries, time());
  }

  /**
   * Returns a system that does what {@link #render} does, in {@link Phase#LAST} and on the calling
   * thread. It declares what the present layers read, and fails once they have been replaced.
   *
   * <p>While there are {@link #setLattices layers of lattices}, it returns an exclusive system,
   * which follows any change of layers.
   */
  public SystemSpec system() {
    if (gpu.drawsLattices()) {
      // Only a system that has the world can find out which lattices exist, and lease them.
      return SystemSpec.exclusive(SYSTEM_NAME, _ -> render()).inPhase(Phase.LAST);
    }
    List<Query<Row>> declared = gpu.queries;
    SystemBuilder access =
        SystemSpec.builder(SYSTEM_NAME)
            .query(SceneReader.SPEC)
            .readsResource(Time.class)
            .writesResource(View.class)
            .writesResource(Overlay.class);
    declared.forEach(query -> access.query(query.spec()));
    List<Query<Row>> granted = new ArrayList<>();
    return access
        .once(context -> {
          if (!declared.equals(gpu.queries) || gpu.drawsLattices()) {
            throw RenderError.BAD_LAYER.exception(
                "The layers were replaced after this system declared what they read. Replace it with a new Renderer.system().");
          }
          granted.clear();
          for (int i = 0; i < declared.size(); i++) {
            granted.add(context.query(declared.get(i).spec()));
          }
          assets.missing.beforeFrame(false);
          render(context.query(SceneReader.SPEC), granted, context.time());
        })
        .inPhase(Phase.LAST)
        .onCallingThread();
  }

  private Time time() {
    checkUsable();
    return world.findResource(Time.class).orElse(Time.ZERO);
  }

  private void render(Query<?> cameraAndLights, List<? extends Query<?>> layerQueries, Time time) {
    finish();
    try {
      if (window != null && window.minimized()) {
        return;
      }
      long start = System.nanoTime();
      scene.read(cameraAndLights);
      gpu.begin(layerQueries);
      GpuImage picture = gpu.frame.draw(gpu.recorder, view, lighting, overlay, time);
      gpu.lease(layerQueries);
      long prepared = System.nanoTime();
      gpu.submit(picture);
      long end = System.nanoTime();
      stats = gpu.stats(prepared - start, end - lastFrameNanos);
      lastFrameNanos = end;
    } finally {
      overlay.clear();
    }
  }

  /** Waits until the last frame is complete. */
  public void finish() {
    checkUsable();
    gpu.finish();
  }

  /** Returns the last frame, overlay included. If there is none yet, it renders one. */
  public Picture screenshot() {
    finish();
    if (gpu.frame.lastPicture() == null) {
      assets.missing.beforeFrame(true);
      long start = System.nanoTime();
      scene.read(sceneQuery);
      gpu.begin(gpu.queries);
      gpu.frame.draw(gpu.recorder, view, lighting, overlay, time());
      stats = gpu.stats(System.nanoTime() - start, 0);
      gpu.runAndWait();
      gpu.frame.submitted();
    }
    GpuImage image = Objects.requireNonNull(gpu.frame.lastPicture());
    int width = image.spec().width();
    int height = image.spec().height();
    return new Picture(width, height, gpu.frame.download(image, 0, 0, width, height));
  }

  /** Returns the nearest entity at a pixel, in the world as it is now. It waits for the GPU. */
  public OptionalLong pick(float x, float y) {
    return Arrays.stream(pick(x, y, x, y)).findFirst();
  }

  /**
   * Returns each entity that shows between two corners, in the world as it is now. Entities that
   * are wholly hidden behind others are left out. It waits for the GPU.
   */
  public long[] pick(float x0, float y0, float x1, float y1) {
    finish();
    int left = (int) Math.max(0, Math.min(x0, x1));
    int top = (int) Math.max(0, Math.min(y0, y1));
    double right = Math.min(view.width() - 1, Math.floor(Math.max(x0, x1)));
    double bottom = Math.min(view.height() - 1, Math.floor(Math.max(y0, y1)));
    if (!(left <= right && top <= bottom)) {
      return new long[0];
    }
    scene.read(sceneQuery);
    return gpu.pick(view, lighting, left, top, (int) right - left + 1, (int) bottom - top + 1);
  }

  /** Replaces the layers. If one is refused, the old ones stay. */
  public void setLayers(Layer... layers) {
    setLayers(List.of(layers));
  }

  /** Replaces the layers. If one is refused, the old ones stay. */
  public void setLayers(List<Layer> layers) {
    finish();
    gpu.layers(layers.stream().map(Layer::toSpec).toList());
  }

  /** Replaces the layers of lattices, as {@link #setLattices(List)} does. */
  public void setLattices(LatticeLayer... layers) {
    setLattices(List.of(layers));
  }

  /**
   * Replaces the layers of lattices, of which there are none at first, and leaves those of
   * entities. Of two in one plane, the later lies on top. It is cheap enough to call for each
   * frame, to move a plane or a range.
   */
  public void setLattices(List<LatticeLayer> layers) {
    finish();
    gpu.lattices(layers.stream().map(LatticeLayer::toSpec).toList());
  }

  /** Returns where to upload meshes, materials and models. */
  public Assets assets() {
    return assets;
  }

  private AssetStore store() {
    checkUsable();
    return gpu.frame.store();
  }

  /** Returns the point of view. */
  public View view() {
    return view;
  }

  /** Returns what will be drawn over the next frame. */
  public Overlay overlay() {
    return overlay;
  }

  /** Lets the user move the camera; null takes that away. */
  public void setControl(@Nullable CameraControl cameraControl) {
    control = cameraControl;
  }

  /** Sets the colour behind everything, which is black at first. */
  public void setBackground(Color color) {
    lighting.background(color.red(), color.green(), color.blue());
  }

  /** Sets what colours are multiplied by before tone mapping, which is 1 at first. */
  public void setExposure(float factor) {
    lighting.exposure(factor);
  }

  /**
   * Lights the world from its surroundings, in place of the lights that follow the eye in a world
   * that has none. Null, as at first, takes that away.
   */
  public void setEnvironment(@Nullable Environment environment) {
    lighting.environment(environment == null ? null : environment.spec);
  }

  /**
   * Spreads a share of each pixel's light around it, so that bright things glow. The share runs
   * from 0, which is off and the default, to 1. About 0.05 suits lit scenes.
   */
  public void setBloom(float strength) {
    lighting.bloom(strength);
  }

  /** Returns the device's name. */
  public String device() {
    return gpu.device.adapter().name();
  }

  /** Returns whether the driver draws on the CPU. */
  public boolean isSoftware() {
    return gpu.device.adapter().software();
  }

  /** Returns the mode in use: never {@link Transfer#AUTO}. */
  public Transfer transfer() {
    return gpu.slabs.path() == SlabBuffers.Path.IMPORT ? Transfer.IMPORT : Transfer.COPY;
  }

  /** Returns why that mode is in use, in a sentence or two. A later fall-back changes it. */
  public String transferReason() {
    return gpu.slabs.reason();
  }

  /** Returns what the last frame cost. */
  public FrameStats stats() {
    return stats;
  }

  /** Returns how many meshes the last frame or pick kept after culling. It waits for the GPU. */
  public int visibleMeshes() {
    finish();
    return gpu.frame.visibleMeshes();
  }

  /** Returns how many warnings and errors validation has logged. It also works after closing. */
  public int validationMessages() {
    return gpu.validationMessages();
  }

  /** Waits for the GPU, and frees everything. Closing again does nothing. */
  @Override
  public void close() {
    if (!closed) {
      checkUsable();
      closed = true;
      try (owner) {
        gpu.release();
      }
    }
  }

  private void checkUsable() {
    if (closed) {
      throw RenderError.RENDERER_CLOSED.exception("The renderer is closed. Build another.");
    }
    if (!Thread.currentThread().equals(thread)) {
      throw RenderError.WRONG_RENDER_THREAD.exception(
          "Thread \"%s\" used a renderer that belongs to \"%s\". Call it there, or pin the system to the calling thread."
              .formatted(Thread.currentThread().getName(), thread.getName()));
    }
  }
}
