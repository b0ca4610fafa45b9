package dev.gatun.hardening.fuzz;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** A parser with its checks. Whatever it throws is a finding. */
@FunctionalInterface
public interface Target {
  /** The targets, by the names of their folders of inputs. */
  Map<String, Target> ALL =
      Map.of(
          "bodies", new BodiesTarget(),
          "fields", new FieldsTarget(),
          "gltf", new GltfTarget(),
          "save", new SaveTarget(),
          "scene", new SceneTarget());

  /** Returns the message that refused the input, if one did. It may write in {@code folder}. */
  Optional<String> feed(byte[] input, Path folder) throws IOException;

  /** Reports a finding unless the condition holds. */
  static void check(boolean holds, String finding) {
    if (!holds) {
      throw new AssertionError(finding);
    }
  }
}
