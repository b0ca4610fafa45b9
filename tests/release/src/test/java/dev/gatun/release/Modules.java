package dev.gatun.release;

import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.Path;
import java.util.List;

/** Where the build has put each module's classes. */
final class Modules {
  static final Path ROOT = Path.of("..");

  /** The modules that programs depend on at run time. */
  static final List<String> LIBRARIES =
      List.of(
          "ecs-memory",
          "ecs-simd",
          "ecs-query",
          "ecs-spatial",
          "ecs-persist",
          "ecs-native",
          "render-vk");

  private Modules() {}

  static Path classes(String module) {
    return ROOT.resolve(module, "target", "classes");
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
