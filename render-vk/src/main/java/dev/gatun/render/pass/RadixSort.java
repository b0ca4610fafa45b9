package dev.gatun.render.pass;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.shader.Shader;
import dev.gatun.render.vk.DescriptorSet;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuBuffer;
import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Pipeline;
import dev.gatun.render.vk.PipelineLayout;
import dev.gatun.render.vk.Recorder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Records the stable sort of a queue on the GPU, and the making of its draws. See {@code
 * order.glsl}.
 */
final class RadixSort implements Owned {
  static final int OPAQUE = 0;
  static final int BLENDED = 1;

  /** A key has this many digits of eight bits. */
  static final int DIGITS = 8;

  private static final long COMPUTE = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
  private static final int BUCKETS = 256;
  private static final int HEADER_WORDS = 16;
  private static final int SORT_GROUP = 32;
  private static final int DRAWS_GROUP = 64;
  private static final int MOST_GROUPS = 65_535;
  private static final int SCAN = 1;
  private static final int DRAWS = 3;
  private static final int DIGIT_OFFSET = 16;

  private final PipelineLayout layout;
  private final boolean software;
  private final PipelineVariants steps;
  private final BoundBuffer order;
  private final ByteBuffer push =
      ByteBuffer.allocate(PipelineLayout.PUSH_BYTES).order(ByteOrder.nativeOrder());
  private int items;
  private int spans;

  RadixSort(Device device, PipelineLayout layout, DescriptorSet frameSet) {
    this.layout = layout;
    software = device.adapter().software();
    order =
        new BoundBuffer(
            device,
            frameSet,
            Bindings.ORDER,
            "order",
            VK_BUFFER_USAGE_TRANSFER_DST_BIT,
            GpuBuffer.Memory.DEVICE);
    steps =
        new PipelineVariants(
            DRAWS + 1,
            step ->
                step == DRAWS
                    ? Pipeline.compute(layout, "draws", Shader.DRAWS_COMP.code())
                    : Pipeline.compute(layout, "sort", Shader.SORT_COMP.code(), step));
  }

  /** Makes room for the items of both queues. */
  void reserve(int itemCount) {
    items = itemCount;
    // An invocation walks its span and a scan walks the spans, so a GPU wants as many of each. A
    // CPU has few cores to fill, and pays for the counters of each span.
    spans =
        SORT_GROUP * Math.max(1, (int) (Math.sqrt(items) * (software ? 0.25 : 1.5)) / SORT_GROUP);
    order.reserve((sides() + 2L * items) * Integer.BYTES);
  }

  private int sides() {
    return HEADER_WORDS + BUCKETS * (1 + spans);
  }

  /** Clears both headers, with a transfer. */
  void clear(Recorder recorder) {
    vkCmdFillBuffer(recorder.handle(), order.get().handle(), 0, HEADER_WORDS * Integer.BYTES, 0);
  }

  /** Sorts by a range of digits, and writes the draws from the word {@code firstDraw} on. */
  void record(
      Recorder recorder, int queue, int firstDigit, int endDigit, int firstDraw, boolean compact) {
    push.clear().putInt(queue).putInt(items).putInt(sides()).putInt(firstDigit).putInt(0);
    push.putInt(spans).putInt(firstDraw).putInt(compact ? 1 : 0);
    for (int digit = firstDigit; digit < endDigit; digit++) {
      pass(recorder, digit);
    }
    pass(recorder, DIGITS);
    dispatch(
        recorder,
        DRAWS,
        Math.min(MOST_GROUPS, Math.ceilDiv(items, DRAWS_GROUP * (software ? 64 : 1))));
  }

  private void pass(Recorder recorder, int digit) {
    recorder.push(layout, push.putInt(DIGIT_OFFSET, digit));
    for (int step = 0; step < DRAWS; step++) {
      dispatch(recorder, step, (step == SCAN ? BUCKETS : spans) / SORT_GROUP);
    }
  }

  private void dispatch(Recorder recorder, int step, int groups) {
    recorder.barrier(COMPUTE, COMPUTE);
    recorder.bind(steps.get(step));
    vkCmdDispatch(recorder.handle(), groups, 1, 1);
  }

  @Override
  public void close() {
    steps.close();
    order.close();
  }
}
