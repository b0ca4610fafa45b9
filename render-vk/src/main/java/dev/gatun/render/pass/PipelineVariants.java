package dev.gatun.render.pass;

import dev.gatun.render.vk.Owned;
import dev.gatun.render.vk.Owner;
import dev.gatun.render.vk.Pipeline;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Builds each variant of a pipeline when it is first needed. */
final class PipelineVariants implements Owned {
  private final Owner owner = new Owner();
  private final @Nullable Pipeline[] variants;
  private final IntFunction<Pipeline> factory;

  PipelineVariants(int count, IntFunction<Pipeline> factory) {
    variants = new Pipeline[count];
    this.factory = factory;
  }

  Pipeline get(int variant) {
    Pipeline pipeline = variants[variant];
    if (pipeline == null) {
      pipeline = owner.own(factory.apply(variant));
      variants[variant] = pipeline;
    }
    return pipeline;
  }

  @Override
  public void close() {
    owner.close();
  }
}
