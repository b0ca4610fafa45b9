package dev.gatun.codegen.component;

import com.palantir.javapoet.TypeSpec;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.Specs;
import dev.gatun.codegen.source.TypeContext;
import java.util.List;

/** Checks a resource and generates its descriptor. */
public final class ResourceGenerator {
  private ResourceGenerator() {}

  public static List<TypeSpec> generate(TypeContext context) {
    if (!context.checkSource(Api.RESOURCE, false)) {
      return List.of();
    }
    TypeSpec.Builder descriptor = Specs.descriptor(context.source(), Api.RESOURCE_DESCRIPTOR);
    DefaultFactory.find(context)
        .ifPresent(name -> descriptor.addMethod(DefaultFactory.caller(context.source(), name)));
    return List.of(descriptor.build());
  }
}
