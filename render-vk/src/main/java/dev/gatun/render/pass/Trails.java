package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.column.LayerSpec;
import dev.gatun.render.vk.DescriptorSet;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuBuffer;
import dev.gatun.render.vk.GrowingBuffer;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.Recorder;
import dev.gatun.system.Time;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Where the entities of all layers of trails have been, as {@code trail.glsl} keeps it. Each frame
 * reads one buffer and writes the other.
 */
final class Trails implements Owned {
  private static final int HEAD_WORDS = 6;

  /** One layer's part of the buffers: a hash table, and a record for each row. */
  static final class History {
    private int word;
    private int buckets;
    private int oldWord;
    private int oldBuckets;
    private int age;
    private boolean addsPoint;

    /** Writes the end of the block of {@code layer.glsl}. */
    void write(ByteBuffer push, LayerSpec.Trail trail) {
      push.putInt(trail.points()).putFloat(trail.longestStep());
      push.putFloat((float) age / trail.framesApart()).putInt(addsPoint ? 1 : 0);
      push.putInt(oldWord).putInt(oldBuckets).putInt(word).putInt(buckets);
    }
  }

  private final Owner owner = new Owner();
  private final DescriptorSet frameSet;
  private GrowingBuffer old;
  private GrowingBuffer next;
  private Time time = Time.ZERO;
  private boolean unfinished;

  Trails(Device device, DescriptorSet frameSet) {
    this.frameSet = frameSet;
    int usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    old = owner.own(new GrowingBuffer(device, "trails", usage, GpuBuffer.Memory.DEVICE));
    next = owner.own(new GrowingBuffer(device, "trails", usage, GpuBuffer.Memory.DEVICE));
    bind();
  }

  /** Goes on to the next frame. Trails stand still while time does, and end when it goes back. */
  void advance(List<LayerDraws> layers, Time now) {
    boolean passes = now.tick() == 0 || now.elapsed() > time.elapsed();
    boolean forgets = unfinished || now.elapsed() < time.elapsed();
    time = now;
    unfinished = true;
    long words = 0;
    for (int i = 0; i < layers.size(); i++) {
      LayerDraws layer = layers.get(i);
      if (layer.kind == LayerSpec.Kind.TRAILS) {
        LayerSpec.Trail trail = layer.chunks.spec().trail();
        int rows = layer.chunks.rowCount();
        History history = layer.history;
        history.oldWord = history.word;
        history.oldBuckets = forgets ? 0 : history.buckets;
        history.word = (int) words;
        history.buckets = 4 * Integer.highestOneBit(rows);
        history.age = (history.age + (passes ? 1 : 0)) % trail.framesApart();
        history.addsPoint = passes && history.age == 0;
        words += history.buckets + rows * (HEAD_WORDS + 3L * trail.points());
      }
    }
    if (words > 0) {
      GrowingBuffer written = next;
      next = old;
      old = written;
      next.reserve(words * Integer.BYTES);
      bind();
    }
  }

  /** Notes that the frame was submitted. One that failed has left no history to read. */
  void submitted() {
    unfinished = false;
  }

  private void bind() {
    frameSet.write(Bindings.OLD_HISTORY, old.get().handle());
    frameSet.write(Bindings.HISTORY, next.get().handle());
  }

  /** Empties the hash tables that the frame will fill, with transfers. */
  void clear(Recorder recorder, List<LayerDraws> layers) {
    for (int i = 0; i < layers.size(); i++) {
      LayerDraws layer = layers.get(i);
      if (layer.kind == LayerSpec.Kind.TRAILS && layer.route == LayerDraws.Route.QUEUED) {
        vkCmdFillBuffer(
            recorder.handle(),
            next.get().handle(),
            (long) layer.history.word * Integer.BYTES,
            (long) layer.history.buckets * Integer.BYTES,
            0);
      }
    }
  }

  @Override
  public void close() {
    owner.close();
  }
}
