package dev.gatun.persist.load;

import dev.gatun.component.Struct;
import dev.gatun.registry.Registry;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * How to load.
 *
 * @param strict whether a loss refuses the load
 * @param hooks migrations by the present names of their types
 * @param registry the annotated types, or null to search for them
 */
public record LoadOptions(
    boolean strict, Map<String, BiConsumer<Struct, Struct>> hooks, @Nullable Registry registry) {}
