package dev.gatun.render;

import dev.gatun.memory.Lease;
import dev.gatun.query.Query;
import dev.gatun.query.Row;
import dev.gatun.render.column.LatticePlane;
import dev.gatun.render.column.LatticeSpec;
import dev.gatun.render.column.LayerChunks;
import dev.gatun.render.column.LayerSpec;
import dev.gatun.render.column.SlabBuffers;
import dev.gatun.render.pass.Frame;
import dev.gatun.render.pass.Lighting;
import dev.gatun.render.view.View;
import dev.gatun.render.vk.Adapter;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuImage;
import dev.gatun.render.vk.Instance;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.Recorder;
import dev.gatun.render.vk.Swapchain;
import dev.gatun.render.window.Window;
import dev.gatun.world.World;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A renderer's native side: the device, and the steps of a frame from columns to submission. */
final class Gpu {
  private static final System.Logger LOG = System.getLogger(Renderer.class.getName());
  private static final int MESSAGES_LOGGED = 100;

  private final AtomicInteger messages = new AtomicInteger();
  private final @Nullable Swapchain swapchain;
  private final World world;
  private final Lease.Reader reader;
  final Device device;
  final Recorder recorder;
  final Frame frame;
  final SlabBuffers slabs;
  List<Query<Row>> queries = List.of();
  private List<LayerChunks> layers = List.of();
  private List<LatticePlane> planes = List.of();

  Gpu(RendererBuilder options, @Nullable Window window, Owner owner) {
    world = options.world;
    Instance instance =
        owner.own(
            Instance.create(
                window == null ? List.of() : window.instanceExtensions(),
                options.validate ? logger(messages) : null));
    long surface = window == null ? 0 : window.createSurface(instance, owner);
    Adapter adapter = Adapter.choose(Adapter.list(instance, surface), options.device);
    device = owner.own(new Device(instance, adapter, window != null, options.memoryBudget));
    swapchain =
        window == null
            ? null
            : owner.own(new Swapchain(device, surface, options.vsync, window.frameCallbacks()));
    frame = owner.own(new Frame(device, options.quality(adapter.software())));
    recorder = owner.own(new Recorder(device, "frame"));
    reader = recorder::await;

    slabs =
        owner.own(
            new SlabBuffers(
                device, frame.layout(), recorder, options.transfer.request, options.alwaysStage));
  }

  private static Consumer<String> logger(AtomicInteger count) {
    return message -> {
      if (count.incrementAndGet() <= MESSAGES_LOGGED) {
        LOG.log(System.Logger.Level.WARNING, message);
      }
    };
  }

  int validationMessages() {
    return messages.get();
  }

  /** Replaces the layers. The GPU must have finished. */
  void layers(List<LayerSpec> specs) {
    List<LayerChunks> checked = specs.stream().map(spec -> new LayerChunks(spec, slabs)).toList();
    queries = checked.stream().map(layer -> world.query(layer.terms())).toList();
    layers = checked;
    frame.layers(layers);
  }

  /** Replaces the layers of lattices. The GPU must have finished. */
  void lattices(List<LatticeSpec> specs) {
    planes = specs.stream().map(LatticePlane::new).toList();
    frame.lattices(planes);
  }

  boolean drawsLattices() {
    return !planes.isEmpty();
  }

  /** Waits for the GPU and gives the columns back, even if the device is lost. */
  void release() {
    recorder.await();
    for (int i = 0; i < layers.size(); i++) {
      layers.get(i).endLease();
    }
    for (int i = 0; i < planes.size(); i++) {
      planes.get(i).endLease();
    }
  }

  void finish() {
    release();
    recorder.finish();
  }

  void begin(List<? extends Query<?>> layerQueries) {
    recorder.begin();
    slabs.gather(layers, layerQueries, planes, world);
  }

  void lease(List<? extends Query<?>> layerQueries) {
    for (int i = 0; i < layers.size(); i++) {
      layers.get(i).lease(layerQueries.get(i), reader);
    }
    for (int i = 0; i < planes.size(); i++) {
      planes.get(i).lease(reader);
    }
  }

  /** Submits the frame, and shows {@code picture} if there is a window. */
  void submit(GpuImage picture) {
    if (swapchain == null) {
      recorder.submit();
    } else {
      swapchain.submit(recorder, picture);
    }
    slabs.submitted();
    frame.submitted();
  }

  void runAndWait() {
    lease(queries);
    recorder.submit();
    slabs.submitted();
    finish();
  }

  /** Returns, once each, the entities that show in a rectangle inside the picture. */
  long[] pick(View view, Lighting lighting, int x, int y, int width, int height) {
    begin(queries);
    GpuImage image = frame.drawIds(recorder, view, lighting, x, y, width, height);
    runAndWait();
    IntBuffer pixels =
        ByteBuffer.wrap(frame.download(image, x, y, width, height))
            .order(ByteOrder.LITTLE_ENDIAN)
            .asIntBuffer();
    BitSet ids = new BitSet();
    while (pixels.hasRemaining()) {
      ids.set(pixels.get());
    }
    LongStream.Builder entities = LongStream.builder();
    for (int i = 0; i < layers.size(); i++) {
      layers.get(i).entitiesOf(queries.get(i), ids, entities);
    }
    return entities.build().distinct().toArray();
  }

  FrameStats stats(long prepareNanos, long intervalNanos) {
    int entities = 0;
    int chunks = 0;
    for (int i = 0; i < layers.size(); i++) {
      entities += layers.get(i).rowCount();
      chunks += layers.get(i).chunkCount();
    }
    return new FrameStats(entities, chunks, slabs.bytesCopied(), prepareNanos, intervalNanos);
  }
}
