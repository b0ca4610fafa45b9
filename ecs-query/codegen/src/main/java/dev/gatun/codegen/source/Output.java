package dev.gatun.codegen.source;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.Filer;
import javax.annotation.processing.FilerException;
import javax.lang.model.element.TypeElement;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/** Writes generated classes and their markers, and keeps two types from claiming one name. */
public final class Output {
  /** The types in {@code java.lang} that generated code names, and that a package may hide. */
  private static final List<String> LANGUAGE_TYPES =
      List.of("Exception", "Object", "Override", "String", "SuppressWarnings");

  private final Map<ClassName, String> sourceByClass = new HashMap<>();
  private final Map<ClassName, IOException> failures = new HashMap<>();
  private final Set<String> anchoredModules = new HashSet<>();

  /** Writes all of the classes or reports why not. The first is the one that registers itself. */
  public void write(Filer filer, TypeContext context, List<TypeSpec> classes) {
    TypeElement source = context.source();
    String packageName = ClassName.get(source).packageName();
    List<ClassName> names =
        classes.stream().map(c -> ClassName.get(packageName, c.name())).toList();
    for (ClassName name : names) {
      Optional<String> rival =
          Collections.frequency(names, name) > 1
              ? Optional.of("it needs twice")
              : rival(context, name);
      if (rival.isPresent()) {
        context.report(
            CompileError.NAME_CLASH,
            source,
            "%s needs the class name %s, which %s. Rename one, or move it to another package."
                .formatted(source.getQualifiedName(), name.simpleName(), rival.get()));
        return;
      }
    }
    // A second try would fail only because of the files that the first one wrote.
    if (!failures.containsKey(names.getFirst())) {
      try {
        writeSources(filer, context, classes);
        writeMarker(filer, context, names.getFirst());
        names.forEach(name -> sourceByClass.put(name, source.getQualifiedName().toString()));
        return;
      } catch (IOException e) {
        failures.put(names.getFirst(), e);
      }
    }
    context.report(
        CompileError.CANNOT_WRITE,
        source,
        ("The code for %s could not be written (%s). Check that the output folders are writable,"
                + " and that generated sources are not among the files being compiled.")
            .formatted(source.getSimpleName(), failures.get(names.getFirst())));
  }

  private static void writeSources(Filer filer, TypeContext context, List<TypeSpec> classes)
      throws IOException {
    String packageName = ClassName.get(context.source()).packageName();
    boolean hidesLanguage =
        LANGUAGE_TYPES.stream()
            .anyMatch(name -> context.find(ClassName.get(packageName, name)).isPresent());
    for (TypeSpec type : classes) {
      JavaFile.builder(packageName, type)
          .skipJavaLangImports(!hidesLanguage)
          .build()
          .writeTo(filer);
    }
  }

  /**
   * One file for each class, so that partial builds and merged jars have no list to merge. The
   * empty anchor leads to their folder, which a class loader cannot find in every jar.
   */
  private void writeMarker(Filer filer, TypeContext context, ClassName registering)
      throws IOException {
    String module = context.elements().getModuleOf(context.source()).getQualifiedName().toString();
    String source = context.elements().getBinaryName(context.source()) + "\n";
    writeResource(filer, module, "META-INF/gatun/" + registering.reflectionName(), source);
    if (anchoredModules.add(module)) {
      writeResource(filer, module, "META-INF/gatun/-anchor", "");
    }
  }

  private static void writeResource(Filer filer, String module, String path, String text)
      throws IOException {
    FileObject file;
    try {
      file = filer.createResource(StandardLocation.CLASS_OUTPUT, "", path);
    } catch (FilerException e) {
      // The compiler wants the module named if it compiles several, and refuses that otherwise.
      file = filer.createResource(StandardLocation.CLASS_OUTPUT, module + "/", path);
    }
    try (var out = file.openOutputStream()) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
  }

  private Optional<String> rival(TypeContext context, ClassName name) {
    String claimant = sourceByClass.get(name);
    if (claimant != null) {
      return Optional.of(claimant + " needs too");
    }
    Optional<TypeElement> existing = context.find(name);
    if (existing.isEmpty()) {
      return Optional.empty();
    }
    Optional<String> origin = Mirrors.value(existing.get(), Api.GENERATED, "value", String.class);
    if (origin.isEmpty()) {
      return Optional.of("is taken by " + name.canonicalName());
    }
    // An earlier build wrote it: for this type, for one that is gone, or for a true rival.
    return origin
        .map(context.elements()::getTypeElement)
        .filter(other -> !other.equals(context.source()))
        .filter(other -> !Role.of(other).isEmpty())
        .map(other -> other.getQualifiedName() + " needs too");
  }
}
