package dev.gatun.codegen.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.codegen.GatunProcessor;
import dev.gatun.component.Component;
import dev.gatun.math.SimdMath;
import dev.gatun.memory.Layout;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Compiles sources into a folder, with the processor and every lint on. */
public final class Javac {
  /** Imports of the whole API, on one line so that they shift no other. */
  public static final String IMPORTS =
      "import dev.gatun.command.*; import dev.gatun.component.*; import dev.gatun.event.*;"
          + " import dev.gatun.query.*; import dev.gatun.system.*; import dev.gatun.world.*;"
          + " import dev.gatun.memory.Storage; import java.util.*; ";

  private static final Pattern FIRST_TYPE =
      Pattern.compile("\\b(?:class|record|enum|interface) (\\S+?)[ (<]");

  private final Path output;
  private final List<Path> path = new ArrayList<>(libraries());
  private final List<String> options = new ArrayList<>(List.of("-Xlint:all", "-encoding", "UTF-8"));
  private boolean processes = true;

  public Javac(Path output) {
    this.output = output;
  }

  /** Returns the jars or folders that a user's program needs. */
  public static List<Path> libraries() {
    return Stream.of(Component.class, Layout.class, Nullable.class, Vector3f.class, SimdMath.class)
        .map(Javac::location)
        .toList();
  }

  public static String join(List<Path> paths) {
    return paths.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }

  /** Runs a JVM that must succeed, and returns the lines that it printed. */
  public static List<String> run(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.addFirst(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    List<String> lines = process.inputReader().readAllLines();
    assertThat(process.waitFor()).as("exit status after %s", lines).isZero();
    return lines;
  }

  public Javac using(Path library) {
    path.add(library);
    return this;
  }

  public Javac without(Class<?> library) {
    path.remove(location(library));
    return this;
  }

  public Javac option(String option) {
    options.add(option);
    return this;
  }

  public Javac withoutProcessor() {
    processes = false;
    return this;
  }

  /** Compiles sources that must give no error and no warning, and returns the folder. */
  public Path build(String... sources) {
    assertThat(diagnose(sources)).isEmpty();
    return output;
  }

  /** Compiles sources, each in a file named after its first type. */
  public List<Diagnostic<? extends JavaFileObject>> diagnose(String... sources) {
    boolean isModule = Stream.of(sources).anyMatch(source -> source.startsWith("module "));
    List<String> all = new ArrayList<>(options);
    all.addAll(
        List.of("-d", output.toString(), isModule ? "--module-path" : "--class-path", join(path)));
    all.add(processes ? "-proc:full" : "-proc:none");
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (var files = compiler.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8)) {
      List<Path> written = new ArrayList<>();
      for (String source : sources) {
        written.add(save(source));
      }
      all.addAll(List.of("-s", Files.createDirectories(generated()).toString()));
      Files.createDirectories(output);
      var task =
          compiler.getTask(
              null, files, diagnostics, all, null, files.getJavaFileObjectsFromPaths(written));
      task.setProcessors(processes ? List.of(new GatunProcessor()) : List.of());
      task.call();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // JOML's own class files draw this warning, whoever reads them.
    return diagnostics.getDiagnostics().stream()
        .filter(each -> !"compiler.warn.future.attr".equals(each.getCode()))
        .toList();
  }

  /** Returns the folder of generated sources. */
  public Path generated() {
    return output.resolveSibling(output.getFileName() + "-generated");
  }

  private Path save(String source) throws IOException {
    Matcher type = FIRST_TYPE.matcher(source);
    String name = source.startsWith("module ") || !type.find() ? "module-info" : type.group(1);
    Path folder = Files.createTempDirectory(output.getParent(), "source");
    return Files.writeString(folder.resolve(name + ".java"), source);
  }

  private static Path location(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
