package dev.gatun.hardening.fuzz;

import static java.util.Map.entry;

import dev.gatun.demo.bodies.Body;
import dev.gatun.demo.bodies.BodyFile;
import dev.gatun.demo.scene.BadInputException;
import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.ctext.FieldParser;
import dev.gatun.embed.internal.ctext.StructWriter;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Layout;
import dev.gatun.persist.SceneFile;
import dev.gatun.persist.error.FileError;
import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Model;
import dev.gatun.render.gltf.Gltf;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The parsers that are fuzzed, each with its checks. */
final class Targets {
  /** Whatever it throws is a finding. */
  @FunctionalInterface
  interface Target {
    /** Returns the message that refused the input, if one did. It may write in {@code folder}. */
    Optional<String> feed(byte[] input, Path folder) throws IOException;
  }

  /** The targets, by the names of their folders of inputs. */
  static final Map<String, Target> ALL =
      Map.ofEntries(
          entry("bodies", Targets::bodies),
          entry("fields", (input, _) -> fields(input)),
          entry("gltf", Targets::gltf),
          entry("save", new SaveTarget()),
          entry("scene", Targets::scene));

  private static final Map<String, Layout> EARLIER =
      Map.of("Vec", FieldParser.parse("Vec", "float x, y;", _ -> null), "Tag", Layout.EMPTY);

  private Targets() {}

  /** Reports a finding unless the condition holds. */
  static void check(boolean holds, String finding) {
    if (!holds) {
      throw new AssertionError(finding);
    }
  }

  /** A file of bodies gives at least one, with finite numbers. */
  private static Optional<String> bodies(byte[] input, Path folder) throws IOException {
    BodyFile file;
    try {
      file = BodyFile.read(Files.write(folder.resolve("bodies"), input));
    } catch (BadInputException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
    check(!file.bodies().isEmpty(), "There are no bodies");
    for (Body b : file.bodies()) {
      check(
          DoubleStream.of(b.x(), b.y(), b.z(), b.vx(), b.vy(), b.vz(), b.mass())
              .allMatch(Double::isFinite),
          "A number is not finite");
      check(b.colour().orElse(0) >>> 24 == 0, "A colour is out of range");
    }
    return Optional.empty();
  }

  /** C field text gives a layout, whose own declaration puts every field in the same place. */
  private static Optional<String> fields(byte[] input) {
    Layout layout;
    try {
      layout = FieldParser.parse("Fuzzed", new String(input, StandardCharsets.UTF_8), EARLIER::get);
    } catch (GatunException e) {
      check(e.code().equals(EmbedError.BAD_FIELD_TEXT), "The refusal has no line: " + e);
      return Optional.of(String.valueOf(e.getMessage()));
    }
    Layout again = FieldParser.parse("Written", StructWriter.declaration(layout), _ -> null);
    check(again.byteSize() == layout.byteSize(), "The declaration has another size");
    check(places(again).equals(places(layout)), "The declaration moves a field");
    return Optional.empty();
  }

  private static List<List<Integer>> places(Layout layout) {
    return layout.fields().stream()
        .map(field -> List.of(field.offset(), field.byteSize()))
        .toList();
  }

  /** A glTF file gives a model that can be measured and whose indices stay among its vertices. */
  private static Optional<String> gltf(byte[] input, Path folder) throws IOException {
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

  /** A refused scene spawns nothing. One that loads can be saved, and read back unchanged. */
  private static Optional<String> scene(byte[] input, Path folder) throws IOException {
    Path file = Files.write(folder.resolve("scene"), input);
    try (Program first = Program.start();
        Program second = Program.start()) {
      try {
        SceneFile.load(first.world(), file);
      } catch (GatunException e) {
        check(e.code().equals(FileError.BAD_SCENE), "The refusal has no line: " + e);
        check(first.world().entityCount() == 0, "A refused scene spawned entities");
        return Optional.of(String.valueOf(e.getMessage()));
      }
      first.readAll();
      SceneFile.save(first.world(), file);
      String saved = Files.readString(file);
      SceneFile.load(second.world(), file);
      SceneFile.save(second.world(), file);
      check(Files.readString(file).equals(saved), "Saving and loading changed the scene");
    }
    return Optional.empty();
  }
}
