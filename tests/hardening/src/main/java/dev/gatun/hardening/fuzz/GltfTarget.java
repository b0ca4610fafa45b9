package dev.gatun.hardening.fuzz;

import static dev.gatun.hardening.fuzz.Target.check;

import dev.gatun.error.GatunException;
import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Model;
import dev.gatun.render.gltf.Gltf;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;

/** A glTF file gives a model that can be measured and whose indices stay among its vertices. */
final class GltfTarget implements Target {
  @Override
  public Optional<String> feed(byte[] input, Path folder) throws IOException {
    Model model;
    try {
      model = Gltf.read(Files.write(folder.resolve("model"), input));
    } catch (GatunException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
    check(model.bounds().min().isFinite(), "The bounds are not finite");
    for (Model.Node node : model.nodes()) {
      for (Model.Part part : node.parts()) {
        Geometry geometry = part.geometry();
        check(
            IntStream.of(geometry.indices()).allMatch(i -> i >= 0 && i < geometry.vertexCount()),
            "An index is out of range");
      }
    }
    return Optional.empty();
  }
}
