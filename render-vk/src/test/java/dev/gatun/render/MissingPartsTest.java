package dev.gatun.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.GatunException;
import dev.gatun.world.World;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lwjgl.system.Configuration;

@EnabledOnOs(OS.LINUX)
class MissingPartsTest {
  @TempDir Path empty;

  public static void main(String[] arguments) {
    if (arguments[0].equals("loader")) {
      Configuration.VULKAN_LIBRARY_NAME.set("libabsent.so");
    }
    try (World world = World.create()) {
      RendererBuilder builder = Renderer.builder(world).validate(arguments[0].equals("layer"));
      (arguments[0].equals("display") ? builder.window("test") : builder).build().close();
    } catch (GatunException e) {
      System.out.println(e.getMessage());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "loader, UNUSED, E701, libvulkan1",
    "driver, VK_ICD_FILENAMES, E701, lavapipe",
    "display, XDG_RUNTIME_DIR, E703, DISPLAY",
    "layer, VK_LAYER_PATH, E704, vulkan-validationlayers"
  })
  void namesWhatIsMissing(String part, String variable, String code, String remedy)
      throws Exception {
    ProcessBuilder child = Subprocess.of(MissingPartsTest.class, part);
    // Where it is set, the loader ignores VK_ICD_FILENAMES.
    if (part.equals("driver")) {
      child.environment().remove("VK_DRIVER_FILES");
    }
    child.environment().put(variable, empty.toString());
    assertThat(Subprocess.output(child)).contains(code, remedy);
  }
}
