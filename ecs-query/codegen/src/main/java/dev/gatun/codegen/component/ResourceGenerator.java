package dev.gatun.codegen.component;

import com.palantir.javapoet.TypeSpec;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.Attempt;
import dev.gatun.codegen.source.Specs;
import java.util.List;

/** Checks a resource and generates its descriptor. */
public final class ResourceGenerator {
  private ResourceGenerator() {}

  public static List<TypeSpec> generate(Attempt attempt) {
    if (!attempt.checkSource(Api.RESOURCE, false)) {
      return List.of();
    }
    TypeSpec.Builder descriptor = Specs.descriptor(attempt.source(), Api.RESOURCE_DESCRIPTOR);
    DefaultFactory.find(attempt)
        .ifPresent(name -> descriptor.addMethod(DefaultFactory.caller(attempt.source(), name)));
    return List.of(descriptor.build());
  }
}
