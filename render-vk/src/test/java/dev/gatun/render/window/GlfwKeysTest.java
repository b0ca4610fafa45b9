package dev.gatun.render.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.glfw.GLFW.*;

import dev.gatun.render.input.Key;
import java.lang.reflect.Field;
import java.util.EnumSet;
import org.junit.jupiter.api.Test;
import org.lwjgl.glfw.GLFW;

class GlfwKeysTest {
  @Test
  void everyKeyMatchesGlfwsConstantOfThatName() throws ReflectiveOperationException {
    for (Key key : EnumSet.range(Key.A, Key.GRAVE_ACCENT)) {
      Field constant = GLFW.class.getField("GLFW_KEY_" + key.name().replace("DIGIT_", ""));
      assertThat(GlfwKeys.ofKey(constant.getInt(null))).isEqualTo(key);
    }
    assertThat(GlfwKeys.ofKey(GLFW.GLFW_KEY_UNKNOWN)).isEqualTo(Key.NONE);
    assertThat(GlfwKeys.ofButton(GLFW.GLFW_MOUSE_BUTTON_RIGHT)).isEqualTo(Key.MOUSE_RIGHT);
    assertThat(GlfwKeys.ofButton(GLFW.GLFW_MOUSE_BUTTON_8)).isEqualTo(Key.NONE);
  }
}
