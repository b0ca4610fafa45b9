package dev.gatun.demo.scene;

import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The shared options that decide how a world starts.
 *
 * @param seed the value of {@code --seed}
 * @param entities the value of {@code --entities}
 * @param save the file of {@code --load}
 */
public record Start(long seed, OptionalInt entities, Optional<Path> save) {}
