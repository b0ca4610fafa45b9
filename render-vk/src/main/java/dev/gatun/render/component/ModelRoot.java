package dev.gatun.render.component;

import dev.gatun.component.Component;

/**
 * Marks the root of a model's prefab, so that {@code Assets.prefabOf} finds it after a load. Its
 * instances have it too.
 *
 * @param key the model's key
 * @param original the id of the prefab that stands for the model. It is a plain number, which
 *     copies do not remap, so none of them is taken for that prefab.
 */
@Component
public record ModelRoot(int key, long original) {}
