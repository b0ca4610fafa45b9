package dev.gatun.render.window;

import static org.lwjgl.glfw.GLFW.*;

import dev.gatun.render.input.Key;

/** Translates GLFW's codes. {@link Key} lists each run of keys in GLFW's order. */
final class GlfwKeys {
  private static final Key[] ALL = Key.values();

  private GlfwKeys() {}

  static Key ofButton(int button) {
    return button <= GLFW_MOUSE_BUTTON_5 ? after(Key.MOUSE_LEFT, button) : Key.NONE;
  }

  static Key ofKey(int code) {
    if (code >= GLFW_KEY_A && code <= GLFW_KEY_Z) {
      return after(Key.A, code - GLFW_KEY_A);
    } else if (code >= GLFW_KEY_0 && code <= GLFW_KEY_9) {
      return after(Key.DIGIT_0, code - GLFW_KEY_0);
    } else if (code >= GLFW_KEY_KP_0 && code <= GLFW_KEY_KP_9) {
      return after(Key.DIGIT_0, code - GLFW_KEY_KP_0);
    } else if (code >= GLFW_KEY_F1 && code <= GLFW_KEY_F12) {
      return after(Key.F1, code - GLFW_KEY_F1);
    } else if (code >= GLFW_KEY_ESCAPE && code <= GLFW_KEY_END) {
      return after(Key.ESCAPE, code - GLFW_KEY_ESCAPE);
    } else if (code >= GLFW_KEY_LEFT_SHIFT && code <= GLFW_KEY_RIGHT_SUPER) {
      return after(Key.LEFT_SHIFT, code - GLFW_KEY_LEFT_SHIFT);
    } else if (code >= GLFW_KEY_COMMA && code <= GLFW_KEY_SLASH) {
      return after(Key.COMMA, code - GLFW_KEY_COMMA);
    } else if (code >= GLFW_KEY_LEFT_BRACKET && code <= GLFW_KEY_RIGHT_BRACKET) {
      return after(Key.LEFT_BRACKET, code - GLFW_KEY_LEFT_BRACKET);
    }
    return switch (code) {
      case GLFW_KEY_SPACE -> Key.SPACE;
      case GLFW_KEY_APOSTROPHE -> Key.APOSTROPHE;
      case GLFW_KEY_SEMICOLON -> Key.SEMICOLON;
      case GLFW_KEY_EQUAL -> Key.EQUAL;
      case GLFW_KEY_GRAVE_ACCENT -> Key.GRAVE_ACCENT;
      case GLFW_KEY_KP_ENTER -> Key.ENTER;
      default -> Key.NONE;
    };
  }

  @SuppressWarnings("EnumOrdinal") // A test compares every key with GLFW's constant of that name.
  private static Key after(Key first, int steps) {
    return ALL[first.ordinal() + steps];
  }
}
