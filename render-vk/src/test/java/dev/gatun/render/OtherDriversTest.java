package dev.gatun.render;

import static dev.gatun.render.RenderFixture.assertShows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lwjgl.system.MemoryUtil.*;
import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.component.Component;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Mesh;
import dev.gatun.space.Space;
import dev.gatun.spatial.Position;
import dev.gatun.world.World;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.lwjgl.vulkan.EXTExternalMemoryHost;
import org.lwjgl.vulkan.VkBaseInStructure;
import org.lwjgl.vulkan.VkImportMemoryHostPointerInfoEXT;
import org.lwjgl.vulkan.VkMemoryAllocateInfo;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;

/** Plays drivers that the tests' machine does not have. The cases share one JVM, to save time. */
@EnabledOnOs(OS.LINUX)
class OtherDriversTest {
  @Component(lattice = true)
  record Warmth(float degrees) {}

  @Test
  void copesWithEach() throws Exception {
    assertThat(Subprocess.output(Subprocess.of(OtherDriversTest.class))).contains("all seen");
  }

  public static void main(String[] arguments) {
    FakeDriver driver = new FakeDriver();
    for (Consumer<FakeDriver> each :
        List.<Consumer<FakeDriver>>of(
            OtherDriversTest::asksAboutNoLayerThatIsNotListed,
            OtherDriversTest::copiesIfAnImportIsOnlyASnapshot,
            OtherDriversTest::explainsARefusalAfterTheTrial,
            OtherDriversTest::copiesToADiscreteGpu,
            OtherDriversTest::describesADeviceThatIsTooOld)) {
      driver.reset();
      each.accept(driver);
    }
    System.out.println("all seen");
  }

  /** MoltenVK would crash. */
  private static void asksAboutNoLayerThatIsNotListed(FakeDriver driver) {
    List<String> asked = new ArrayList<>();
    driver.on(
        "vkEnumerateInstanceLayerProperties",
        (args, _) -> {
          memPutInt(args[0], 0);
          return VK_SUCCESS;
        });
    driver.on(
        "vkEnumerateInstanceExtensionProperties",
        (args, real) -> {
          if (args[0] != NULL) {
            asked.add(memUTF8(args[0]));
          }
          return real.applyAsLong(args);
        });
    assertThatThrownBy(RenderFixture::new).hasMessageContaining("E704");
    assertThat(asked).isEmpty();
  }

  private static void copiesIfAnImportIsOnlyASnapshot(FakeDriver driver) {
    driver.on(
        "vkAllocateMemory",
        (args, real) -> {
          if (isImport(args)) {
            long bytes = VkMemoryAllocateInfo.nallocationSize(args[1]);
            var source =
                VkImportMemoryHostPointerInfoEXT.create(VkMemoryAllocateInfo.npNext(args[1]));
            long snapshot = Arena.global().allocate(bytes, 1 << 16).address();
            memCopy(source.pHostPointer(), snapshot, bytes);
            source.pHostPointer(snapshot);
          }
          return real.applyAsLong(args);
        });
    try (RenderFixture fixture = new RenderFixture()) {
      assertThat(fixture.renderer.transfer()).isEqualTo(Transfer.COPY);
      assertThat(fixture.renderer.transferReason()).contains("missed what the CPU wrote later");
      assertShowsALaterWrite(fixture);
    }
    assertThatThrownBy(() -> RenderFixture.with("IMPORT")).hasMessageContainingAll("E708", "trial");
  }

  private static void explainsARefusalAfterTheTrial(FakeDriver driver) {
    try (RenderFixture fixture = new RenderFixture()) {
      Renderer renderer = fixture.renderer;
      assertThat(renderer.transfer()).isEqualTo(Transfer.IMPORT);
      assertThat(renderer.transferReason()).contains("it saw what the CPU wrote later");
      driver.on(
          "vkAllocateMemory",
          (args, real) -> isImport(args) ? VK_ERROR_TOO_MANY_OBJECTS : real.applyAsLong(args));

      fixture.world.createLattice(Warmth.class, Space.walled(2, 2));
      renderer.setLattices(LatticeLayer.of(Warmth.class, "degrees").at(-8, -8, 0));
      renderer.render();
      assertThat(renderer.transfer()).isEqualTo(Transfer.IMPORT);
      assertThat(renderer.transferReason()).contains("refused a lattice", "VkResult -10");

      assertShowsALaterWrite(fixture);
      assertThat(renderer.transfer()).isEqualTo(Transfer.COPY);
      assertThat(renderer.transferReason()).contains("later refused an import", "VkResult -10");
    }
  }

  private static void copiesToADiscreteGpu(FakeDriver driver) {
    claim(driver, VkPhysicalDeviceProperties.DEVICETYPE, VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU);
    assertThat(DeviceInfo.all()).extracting(DeviceInfo::kind).containsOnly("discrete GPU");
    try (World world = World.create();
        Renderer renderer = Renderer.builder(world).size(8, 8).shadows(0).build()) {
      assertThat(renderer.transfer()).isEqualTo(Transfer.COPY);
      assertThat(renderer.transferReason()).contains("does not share");
    }
  }

  private static void describesADeviceThatIsTooOld(FakeDriver driver) {
    claim(driver, VkPhysicalDeviceProperties.APIVERSION, VK_API_VERSION_1_1);
    assertThat(Renderer.devices()).isEmpty();
    DeviceInfo device = DeviceInfo.all().getFirst();
    assertThat(device.lacks()).containsExactly("Vulkan 1.3");
    assertThat(device.driver()).endsWith("Vulkan 1.1.0");
  }

  private static void claim(FakeDriver driver, int property, int value) {
    driver.on(
        "vkGetPhysicalDeviceProperties",
        (args, real) -> {
          long nothing = real.applyAsLong(args);
          memPutInt(args[1] + property, value);
          return nothing;
        });
  }

  private static boolean isImport(long[] allocation) {
    long next = VkMemoryAllocateInfo.npNext(allocation[1]);
    return next != NULL
        && VkBaseInStructure.nsType(next)
            == EXTExternalMemoryHost.VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT;
  }

  private static void assertShowsALaterWrite(RenderFixture fixture) {
    long cube =
        fixture.world.spawn(new Position(0, 0, 0), Mesh.CUBE, fixture.unlit(), Color.of(1, 0, 0));
    fixture.renderer.render();
    fixture.world.set(cube, Color.of(0, 1, 0));
    assertShows(fixture.shoot(), 0, 0, 0x00FF00);
  }
}
