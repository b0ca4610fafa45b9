package dev.gatun.render.shader;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.util.shaderc.Shaderc.*;

import dev.gatun.render.error.RenderError;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/** Compiles GLSL with shaderc. */
public final class Glsl {
  private static final String CUSTOM = "custom.glsl";
  private static final Pattern INCLUDE = Pattern.compile("#include \"(.+)\"");
  // The name of a block, of its instance or its one array, of a function or of a constant.
  private static final Pattern GLOBAL =
      Pattern.compile(
          "(?m)(?:(?:buffer|uniform) (?=\\w+ \\{)|^} |\\{ \\w+ (?=\\w+\\[])|^\\w+ (?=\\w+\\()|(?:const uint|u,) (?=[A-Z_]+ = ))(\\w+)");
  // The user's file name never enters the source; it replaces this one in messages.
  private static final String USER_FILE = "<user>";

  private Glsl() {}

  /**
   * The build's entry point: writes each built-in shader's SPIR-V into the folder {@code args[0]}.
   */
  public static void main(String[] args) throws IOException {
    for (Shader shader : Shader.values()) {
      Path file = Path.of(args[0], shader.file() + ".spv");
      byte[] code = compile(shader, expand(shader.file(), null), CUSTOM);
      // An untouched file keeps the modules that depend on this one up to date.
      if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), code)) {
        Files.write(file, code);
      }
    }
  }

  /** Compiles {@code shader} around a user's {@code source}, which came from {@code file}. */
  public static byte[] customize(Shader shader, String accessors, String source, String file) {
    // What the renderer declares after the user's code is none of the user's business, so the same
    // names in that code are given a suffix.
    String own = expand(shader.file(), USER_FILE);
    StringBuilder renames = new StringBuilder();
    StringBuilder restores = new StringBuilder("\n");
    for (String name : globalsOf(own.substring(own.indexOf(USER_FILE)))) {
      renames.append("#define %s %s_of_user\n".formatted(name, name));
      restores.append("#undef %s\n".formatted(name));
    }
    String custom = accessors + renames + "#line 1 \"" + USER_FILE + "\"\n" + source + restores;
    return compile(shader, expand(shader.file(), custom), file);
  }

  private static List<String> globalsOf(String source) {
    return GLOBAL.matcher(source).results().map(found -> found.group(1)).distinct().toList();
  }

  private static String expand(String file, @Nullable String custom) {
    if (custom != null && file.equals(CUSTOM)) {
      return custom;
    }
    List<String> lines = new String(Shader.resource(file), StandardCharsets.UTF_8).lines().toList();
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < lines.size(); i++) {
      Matcher include = INCLUDE.matcher(lines.get(i));
      if (include.matches()) {
        out.append("#line 1 \"%s\"\n".formatted(include.group(1)))
            .append(expand(include.group(1), custom))
            .append("\n#line %s \"%s\"\n".formatted(i + 2, file));
      } else {
        out.append(lines.get(i)).append('\n');
      }
    }
    return out.toString();
  }

  private static byte[] compile(Shader shader, String source, String userFile) {
    String file = shader.file();
    int kind =
        file.endsWith(".vert")
            ? shaderc_vertex_shader
            : file.endsWith(".frag") ? shaderc_fragment_shader : shaderc_compute_shader;
    long compiler = shaderc_compiler_initialize();
    long options = shaderc_compile_options_initialize();
    shaderc_compile_options_set_target_env(
        options, shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_1);
    ByteBuffer text = MemoryUtil.memUTF8(source, false);
    long result;
    try (MemoryStack stack = stackPush()) {
      result =
          shaderc_compile_into_spv(
              compiler, text, kind, stack.UTF8(file), stack.UTF8("main"), options);
    }
    try {
      if (shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success) {
        String log = String.valueOf(shaderc_result_get_error_message(result)).strip();
        throw RenderError.BAD_SHADER.exception(
            "%s\nIf that names no line of yours, note that %s must define `void shade(inout Entity entity)`, close its braces, and avoid the renderer's own names."
                .formatted(log.replace(USER_FILE, userFile).replace("_of_user", ""), userFile));
      }
      ByteBuffer words = Objects.requireNonNull(shaderc_result_get_bytes(result));
      byte[] code = new byte[words.remaining()];
      words.get(code);
      return code;
    } finally {
      shaderc_result_release(result);
      MemoryUtil.memFree(text);
      shaderc_compile_options_release(options);
      shaderc_compiler_release(compiler);
    }
  }
}
