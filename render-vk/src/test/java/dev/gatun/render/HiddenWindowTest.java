package dev.gatun.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.system.MemoryUtil.*;
import static org.lwjgl.vulkan.KHRSurface.*;
import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.vk.Adapter;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.FrameCallbacks;
import dev.gatun.render.vk.GpuImage;
import dev.gatun.render.vk.ImageUse;
import dev.gatun.render.vk.Instance;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.Recorder;
import dev.gatun.render.vk.Swapchain;
import dev.gatun.render.window.Window;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.lwjgl.vulkan.VkSwapchainCreateInfoKHR;

/** Gives a swapchain on Xvfb the habits of Mesa under a Wayland compositor, with no real waits. */
@EnabledOnOs(OS.LINUX)
class HiddenWindowTest {
  private static final int FRAMES = 5;
  private static final int FIFO = VK_PRESENT_MODE_FIFO_KHR;
  private static final int MAILBOX = VK_PRESENT_MODE_MAILBOX_KHR;

  /** Counts what a swapchain does, and notes each call that would never have returned. */
  private static final class Compositor implements FrameCallbacks {
    boolean hidden;
    boolean keepsImages;
    int presents;
    int refreshes;
    int timeouts;
    int freezes;
    private int mode;
    private boolean requested;
    private boolean owesProgram;
    private boolean owesDriver;

    Compositor(FakeDriver driver, int... modes) {
      driver.on(
          "vkGetPhysicalDeviceSurfacePresentModesKHR",
          (args, _) -> {
            memPutInt(args[2], modes.length);
            if (args[3] != NULL) {
              memIntBuffer(args[3], modes.length).put(modes);
            }
            return VK_SUCCESS;
          });
      driver.on(
          "vkCreateSwapchainKHR",
          (args, real) -> {
            mode = VkSwapchainCreateInfoKHR.npresentMode(args[1]);
            VkSwapchainCreateInfoKHR.npresentMode(args[1], FIFO);
            return real.applyAsLong(args);
          });
      driver.on(
          "vkAcquireNextImageKHR",
          (args, real) -> {
            if (hidden && keepsImages) {
              freezes += args[2] == -1 ? 1 : 0;
              timeouts++;
              return VK_TIMEOUT;
            }
            args[2] = -1; // However busy the machine is.
            return real.applyAsLong(args);
          });
      driver.on(
          "vkQueuePresentKHR",
          (args, real) -> {
            if (owesDriver && !refresh()) {
              freezes++;
            }
            owesDriver = mode == FIFO;
            owesProgram |= requested;
            requested = false;
            presents++;
            return real.applyAsLong(args);
          });
    }

    private boolean refresh() {
      if (!hidden) {
        refreshes++;
        owesProgram = false;
        owesDriver = false;
      }
      return !hidden;
    }

    @Override
    public void request() {
      requested = true;
    }

    @Override
    public boolean await(long nanos) {
      boolean called = !owesProgram || refresh();
      timeouts += called ? 0 : 1;
      return called;
    }

    @Override
    public void cancel() {
      owesProgram = false;
    }
  }

  @Test
  void framesGoOnWhileHiddenAndArePacedWhileShown() throws Exception {
    Process server =
        new ProcessBuilder(
                "Xvfb", "-displayfd", "1", "-screen", "0", "64x64x24", "-nolisten", "tcp")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      ProcessBuilder child = Subprocess.of(HiddenWindowTest.class);
      child.environment().put("DISPLAY", ":" + server.inputReader().readLine());
      assertThat(Subprocess.output(child)).contains("all seen");
    } finally {
      server.destroy();
      server.waitFor();
    }
  }

  public static void main(String[] arguments) {
    FakeDriver driver = new FakeDriver();
    List<String> messages = new CopyOnWriteArrayList<>();
    try (Owner owner = new Owner()) {
      Window window = owner.own(new Window("test", 32, 32));
      Instance instance = owner.own(Instance.create(window.instanceExtensions(), messages::add));
      long surface = window.createSurface(instance, owner);
      Adapter adapter = Adapter.choose(Adapter.list(instance, surface), "");
      Device device = owner.own(new Device(instance, adapter, true, 0));
      var spec =
          new GpuImage.Spec(
              32,
              32,
              VK_FORMAT_R8G8B8A8_SRGB,
              VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
              1,
              1);
      GpuImage picture = owner.own(new GpuImage(device, "picture", spec));
      Recorder recorder = owner.own(new Recorder(device, "test"));

      for (int[] modes : new int[][] {{MAILBOX, FIFO}, {FIFO}}) {
        for (boolean vsync : new boolean[] {true, false}) {
          Compositor compositor = new Compositor(driver, modes);
          try (Swapchain swapchain = new Swapchain(device, surface, vsync, compositor)) {
            Runnable frame =
                () -> {
                  recorder.begin();
                  recorder.discard(picture, ImageUse.SOURCE);
                  swapchain.submit(recorder, picture);
                };
            hideAndShow(compositor, frame, vsync || modes.length == 1);
          }
        }
      }
    }
    assertThat(messages).isEmpty();
    System.out.println("all seen");
  }

  private static void hideAndShow(Compositor compositor, Runnable frame, boolean paced) {
    frame.run();
    for (boolean keepsImages : new boolean[] {false, true}) {
      compositor.keepsImages = keepsImages;
      compositor.hidden = true;
      run(compositor, frame);
      assertThat(compositor.freezes).as("freezes").isZero();
      assertThat(compositor.timeouts)
          .as("one wait a frame keeps a loop from spinning")
          .isEqualTo(paced || keepsImages ? FRAMES : 0);

      compositor.hidden = false;
      run(compositor, frame);
      assertThat(compositor.presents).as("presents").isEqualTo(FRAMES);
      assertThat(compositor.refreshes).as("refreshes").isEqualTo(paced ? FRAMES : 0);
    }
  }

  private static void run(Compositor compositor, Runnable frame) {
    compositor.presents = 0;
    compositor.refreshes = 0;
    compositor.timeouts = 0;
    for (int i = 0; i < FRAMES; i++) {
      frame.run();
    }
  }
}
