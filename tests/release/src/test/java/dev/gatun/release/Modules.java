package dev.gatun.release;

import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Where the build has put each module's classes. */
final class Modules {
  static final Path ROOT = Path.of(System.getProperty("gatun.root"));

  /** The modules that programs depend on at run time. */
  static final List<String> LIBRARIES =
      List.of(
          "ecs-memory",
          "ecs-simd",
          "ecs-query",
          "ecs-spatial",
          "ecs-persist",
          "ecs-native",
          "ecs-experiment",
          "render-vk");

  private static final Map<String, String> NESTED =
      Map.of(
          "ecs-query",
          "ecs-query/core",
          "ecs-codegen",
          "ecs-query/codegen",
          "ecs-simd",
          "ecs-query/simd",
          "ecs-spatial",
          "addons/spatial",
          "ecs-persist",
          "addons/persist",
          "ecs-native",
          "addons/native",
          "ecs-experiment",
          "addons/experiment");

  private Modules() {}

  static Path classes(String module) {
    return ROOT.resolve(NESTED.getOrDefault(module, module), "target", "classes");
  }

  static ModuleReference reference(String library) {
    return ModuleFinder.of(classes(library)).findAll().iterator().next();
  }

  /** Returns the packages that the library exports to everyone. */
  static List<String> exportedPackages(String library) {
    return reference(library).descriptor().exports().stream()
        .filter(export -> !export.isQualified())
        .map(ModuleDescriptor.Exports::source)
        .toList();
  }
}
