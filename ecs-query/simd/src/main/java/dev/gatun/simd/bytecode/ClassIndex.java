package dev.gatun.simd.bytecode;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.InvokeDynamicEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.constant.ClassDesc;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Which classes of one jar or folder extend a type, and which make lambdas of it. */
public final class ClassIndex {
  /** Reading more would hold up a program's start for seconds. */
  private static final int MAX_FILES = 20_000;

  private static final Map<ProtectionDomain, Optional<ClassIndex>> KNOWN =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Map<ClassDesc, List<ClassDesc>> subtypes = new HashMap<>();
  private final Map<ClassDesc, List<ClassDesc>> lambdaHosts = new HashMap<>();

  private ClassIndex() {}

  /** Returns the index of the jar or folder that a class is in, if that can be read whole. */
  public static Optional<ClassIndex> around(Class<?> type) {
    return KNOWN.computeIfAbsent(type.getProtectionDomain(), ClassIndex::read);
  }

  /** Returns the classes and interfaces that name a type in their declarations. */
  public List<ClassDesc> directSubtypes(Class<?> type) {
    return subtypes.getOrDefault(ClassDesc.of(type.getName()), List.of());
  }

  public List<ClassDesc> lambdaHosts(Class<?> type) {
    return lambdaHosts.getOrDefault(ClassDesc.of(type.getName()), List.of());
  }

  private static Optional<ClassIndex> read(ProtectionDomain domain) {
    CodeSource source = domain.getCodeSource();
    URL location = source == null ? null : source.getLocation();
    if (location == null || !location.getProtocol().equals("file")) {
      return Optional.empty();
    }
    try {
      Path root = Path.of(location.toURI());
      ClassIndex index = new ClassIndex();
      boolean whole = Files.isDirectory(root) ? index.addFolder(root) : index.addJar(root);
      return whole ? Optional.of(index) : Optional.empty();
    } catch (IOException | UncheckedIOException | URISyntaxException | IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  private boolean addFolder(Path folder) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(folder)) {
      files = all.limit(MAX_FILES + 1).sorted().toList();
    }
    if (files.size() > MAX_FILES) {
      return false;
    }
    for (Path file : files) {
      if (file.toString().endsWith(".class")) {
        add(ClassFile.of().parse(file));
      }
    }
    return true;
  }

  private boolean addJar(Path file) throws IOException {
    try (ZipFile jar = new ZipFile(file.toFile())) {
      if (jar.size() > MAX_FILES) {
        return false;
      }
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().endsWith(".class")) {
          try (InputStream in = jar.getInputStream(entry)) {
            add(ClassFile.of().parse(in.readAllBytes()));
          }
        }
      }
    }
    return true;
  }

  private void add(ClassModel model) {
    ClassDesc self = model.thisClass().asSymbol();
    Stream.concat(model.superclass().stream(), model.interfaces().stream())
        .forEach(parent -> note(subtypes, parent.asSymbol(), self));
    for (PoolEntry entry : model.constantPool()) {
      if (entry instanceof InvokeDynamicEntry site) {
        note(lambdaHosts, site.typeSymbol().returnType(), self);
      }
    }
  }

  private static void note(Map<ClassDesc, List<ClassDesc>> map, ClassDesc key, ClassDesc value) {
    List<ClassDesc> values = map.computeIfAbsent(key, _ -> new ArrayList<>());
    if (values.isEmpty() || !values.getLast().equals(value)) {
      values.add(value);
    }
  }
}
