package dev.gatun.render.shader;

import dev.gatun.render.error.RenderError;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;

/** The built-in shaders, which the build compiles to SPIR-V resources. */
public enum Shader {
  TRIAL_COMP,
  PARTICLE_VERT,
  PARTICLE_FRAG,
  LATTICE_VERT,
  LATTICE_FRAG,
  CULL_COMP,
  SORT_COMP,
  DRAWS_COMP,
  MESH_VERT,
  OPAQUE_FRAG,
  BLENDED_VERT,
  BLENDED_FRAG,
  SHADOW_FRAG,
  PICK_FRAG,
  SCREEN_VERT,
  BACKGROUND_FRAG,
  BLOOM_FRAG,
  TONEMAP_FRAG,
  OVERLAY_VERT,
  OVERLAY_FRAG;

  /** Returns the SPIR-V that the build made. */
  public byte[] code() {
    return resource(file() + ".spv");
  }

  String file() {
    return name().toLowerCase(Locale.ROOT).replace('_', '.');
  }

  static byte[] resource(String name) {
    try (InputStream in = Shader.class.getResourceAsStream(name)) {
      if (in == null) {
        throw RenderError.BAD_SHADER.exception(
            "The resource " + name + " is missing. Build render-vk with Maven, which compiles it.");
      }
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
