package dev.gatun.persist.load;

import dev.gatun.component.Struct;
import dev.gatun.registry.Registry;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * How to load.
 *
 * @param acceptsLosses whether a load that loses something goes ahead
 * @param hooks migrations by the present names of their types
 * @param systemNames the present names of renamed systems, by their saved ones
 * @param registry the annotated types, or null to search for them
 */
public record LoadOptions(
    boolean acceptsLosses,
    Map<String, BiConsumer<Struct, Struct>> hooks,
    Map<String, String> systemNames,
    @Nullable Registry registry) {}
