package dev.gatun.registry;

import dev.gatun.component.Disabled;
import dev.gatun.component.Prefab;
import dev.gatun.error.ComponentError;
import dev.gatun.internal.type.DescriptorLoader;
import dev.gatun.spi.Descriptor;
import dev.gatun.spi.Descriptors;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.Each;
import dev.gatun.system.EachCell;
import dev.gatun.system.EachChunk;
import dev.gatun.system.Once;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Loads the types that markers name, and passes over markers that an earlier build left. */
final class Discovery {
  private static final String ANCHOR = "-anchor";

  private Discovery() {}

  /** Returns the marked types in the order of their names. */
  static List<Class<?>> types(List<ClassLoader> loaders) {
    Set<Class<?>> types = new LinkedHashSet<>(List.of(Disabled.class, Prefab.class));
    for (ClassLoader loader : loaders) {
      try {
        markersOf(loader).forEach(name -> load(name, loader).ifPresent(types::add));
      } catch (IOException e) {
        throw ComponentError.NOT_REGISTERED.exception(
            "A META-INF/gatun folder cannot be read: %s. Repair the jar or folder."
                .formatted(e.getMessage()),
            e);
      }
    }
    return types.stream().sorted(Comparator.comparing(Class::getCanonicalName)).toList();
  }

  /** Returns the systems of a class in the order of their declaration. */
  static List<SystemDescriptor> systems(Class<?> owner) {
    String prefix = owner.getPackageName().isEmpty() ? "" : owner.getPackageName() + ".";
    try {
      long declared = Stream.of(owner.getDeclaredMethods()).filter(Discovery::isSystem).count();
      if (declared == 0) {
        return List.of();
      }
      Class<?> generated =
          Class.forName(prefix + owner.getSimpleName() + "Systems", true, owner.getClassLoader());
      List<SystemDescriptor> systems = new ArrayList<>();
      for (Descriptor descriptor : Descriptors.registeredBy(generated)) {
        DescriptorLoader.checkContract(owner, descriptor);
        if (descriptor instanceof SystemDescriptor system && isSystem(system.method())) {
          systems.add(system);
        }
      }
      if (systems.size() != declared) {
        throw ComponentError.STALE_GENERATED_CODE.exception(outOfDate(owner.getName()));
      }
      return systems;
    } catch (ClassNotFoundException | LinkageError e) {
      throw ComponentError.STALE_GENERATED_CODE.exception(outOfDate(owner.getName()), e);
    }
  }

  private static boolean isSystem(Method method) {
    return !method.isBridge()
        && Stream.of(Each.class, EachCell.class, EachChunk.class, Once.class)
            .anyMatch(method::isAnnotationPresent);
  }

  private static Optional<Class<?>> load(String name, ClassLoader loader) {
    Class<?> type;
    try {
      type = Class.forName(name, false, loader);
    } catch (ClassNotFoundException e) {
      return Optional.empty();
    } catch (LinkageError e) {
      throw ComponentError.STALE_GENERATED_CODE.exception(outOfDate(name), e);
    }
    try {
      return type.getCanonicalName() == null ? Optional.empty() : Optional.of(type);
    } catch (IncompatibleClassChangeError | NoClassDefFoundError e) {
      // The file of a nested class outlives its source, and its outer class then disowns it.
      return Optional.empty();
    }
  }

  private static String outOfDate(String type) {
    return "%s does not match its generated code, or needs a class that is missing. Compile it again with the processor."
        .formatted(type);
  }

  /**
   * Returns the types that are marked in every folder, jar and module that the loader sees. A
   * marker in {@code META-INF/gatun} is named after a generated class, and holds the binary name of
   * the type that the class was generated for.
   */
  private static List<String> markersOf(ClassLoader loader) throws IOException {
    List<String> markers = new ArrayList<>();
    for (URL anchor : Collections.list(loader.getResources("META-INF/gatun/" + ANCHOR))) {
      URLConnection connection = anchor.openConnection();
      if (connection instanceof JarURLConnection jar) {
        readJar(jar, markers);
      } else {
        readFolder(anchor, markers);
      }
    }
    return markers;
  }

  private static void readJar(JarURLConnection connection, List<String> markers)
      throws IOException {
    // A cached jar is shared, so that it could be neither closed nor replaced.
    connection.setUseCaches(false);
    String anchor = connection.getEntryName();
    String folder = anchor.substring(0, anchor.length() - ANCHOR.length());
    try (JarFile jar = connection.getJarFile()) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().startsWith(folder) && !entry.isDirectory()) {
          try (InputStream content = jar.getInputStream(entry)) {
            addMarker(entry.getName().substring(folder.length()), content, markers);
          }
        }
      }
    }
  }

  private static void readFolder(URL anchor, List<String> markers) throws IOException {
    try (Stream<Path> files = Files.list(Path.of(anchor.toURI()).resolveSibling("."))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        try (InputStream content = Files.newInputStream(file)) {
          addMarker(file.getFileName().toString(), content, markers);
        }
      }
    } catch (URISyntaxException | FileSystemNotFoundException e) {
      throw new IOException(anchor + " is in neither a folder nor a jar", e);
    }
  }

  private static void addMarker(String name, InputStream content, List<String> markers)
      throws IOException {
    if (name.endsWith("_Descriptor") || name.endsWith("Systems")) {
      markers.add(new String(content.readAllBytes(), StandardCharsets.UTF_8).strip());
    }
  }
}
