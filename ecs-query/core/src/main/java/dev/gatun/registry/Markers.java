package dev.gatun.registry;

import java.io.IOException;
import java.io.InputStream;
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
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/**
 * Reads the files that the processor leaves in {@code META-INF/gatun}. Each is named after a
 * generated class, and holds the binary name of the type that the class was generated for.
 */
final class Markers {
  private static final String ANCHOR = "-anchor";

  private Markers() {}

  /** Returns the types that are marked in every folder, jar and module that the loader sees. */
  static List<String> of(ClassLoader loader) throws IOException {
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
            add(entry.getName().substring(folder.length()), content, markers);
          }
        }
      }
    }
  }

  private static void readFolder(URL anchor, List<String> markers) throws IOException {
    try (Stream<Path> files = Files.list(Path.of(anchor.toURI()).resolveSibling("."))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        try (InputStream content = Files.newInputStream(file)) {
          add(file.getFileName().toString(), content, markers);
        }
      }
    } catch (URISyntaxException | FileSystemNotFoundException e) {
      throw new IOException(anchor + " is in neither a folder nor a jar", e);
    }
  }

  private static void add(String name, InputStream content, List<String> markers)
      throws IOException {
    if (name.endsWith("_Descriptor") || name.endsWith("Systems")) {
      markers.add(new String(content.readAllBytes(), StandardCharsets.UTF_8).strip());
    }
  }
}
