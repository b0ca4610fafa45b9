package dev.gatun.hardening.fuzz;

import static dev.gatun.hardening.fuzz.Target.check;

import dev.gatun.demo.bodies.Body;
import dev.gatun.demo.bodies.BodyFile;
import dev.gatun.demo.scene.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** A file of bodies gives at least one, with finite numbers. */
final class BodiesTarget implements Target {
  @Override
  public Optional<String> feed(byte[] input, Path folder) throws IOException {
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
}
