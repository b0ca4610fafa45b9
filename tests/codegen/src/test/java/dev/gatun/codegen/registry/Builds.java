package dev.gatun.codegen.registry;

import dev.gatun.codegen.compiler.Javac;
import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.registry.Registry;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Builds programs in a temporary folder, and loads them beside the engine. */
abstract class Builds {
  /** Sees the engine and JOML, but not the markers of this module's own samples. */
  static final ClassLoader ENGINE =
      new ClassLoader(ClassLoader.getPlatformClassLoader()) {
        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
          return Builds.class.getClassLoader().loadClass(name);
        }
      };

  @TempDir Path folder;
  private final List<URLClassLoader> loaders = new ArrayList<>();

  @AfterEach
  void closeLoaders() throws IOException {
    for (URLClassLoader loader : loaders) {
      loader.close();
    }
  }

  static String source(String packageName, String declarations) {
    return "package " + packageName + "; " + Javac.IMPORTS + declarations;
  }

  /** Returns a compiler that also sees what it wrote before, as an incremental build does. */
  Javac javac(String output) throws IOException {
    Path classes = Files.createDirectories(folder.resolve(output));
    // That lint warns whenever any processor replaces a class.
    return new Javac(classes).using(classes).option("-Xlint:-processing");
  }

  ClassLoader loader(Path... path) throws IOException {
    URL[] urls = new URL[path.length];
    for (int i = 0; i < path.length; i++) {
      urls[i] = path[i].toUri().toURL();
    }
    loaders.add(new URLClassLoader(urls, ENGINE));
    return loaders.getLast();
  }

  Registry discover(Path... path) throws IOException {
    return Registry.discover(loader(path));
  }

  /** Merges folders as shading does: the first file of each name wins. */
  Path jar(String name, boolean directoryEntries, Path... roots) throws IOException {
    Set<String> written = new HashSet<>();
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
      for (Path root : roots) {
        try (Stream<Path> files = Files.walk(root)) {
          for (Path file : files.skip(1).toList()) {
            boolean isFile = Files.isRegularFile(file);
            String entry =
                root.relativize(file).toString().replace('\\', '/') + (isFile ? "" : "/");
            if ((isFile || directoryEntries) && written.add(entry)) {
              zip.putNextEntry(new ZipEntry(entry));
              zip.write(isFile ? Files.readAllBytes(file) : new byte[0]);
            }
          }
        }
      }
    }
    return folder.resolve(name);
  }

  static List<String> names(Registry registry) {
    return Stream.of(
            registry.components().stream()
                .map(ComponentType::name)
                .filter(name -> !name.startsWith("dev.gatun")),
            registry.events().stream().map(ComponentType::name),
            registry.archetypes().stream().map(ArchetypeType::name),
            registry.resources().stream().map(Class::getName),
            registry.systems().stream().map(Object::toString))
        .flatMap(names -> names)
        .toList();
  }
}
