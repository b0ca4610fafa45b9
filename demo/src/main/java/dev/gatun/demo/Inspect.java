package dev.gatun.demo;

import dev.gatun.component.ComponentType;
import dev.gatun.demo.scene.BadInputException;
import dev.gatun.memory.Field;
import dev.gatun.memory.Storage;
import dev.gatun.persist.SaveFile;
import dev.gatun.persist.SaveInfo;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The command that prints a save's schema, tables and counts. */
public final class Inspect {
  private static final String USAGE = "Usage: ./gatun inspect FILE";

  private final PrintWriter out;

  private Inspect(PrintWriter out) {
    this.out = out;
  }

  /** Exits with status 2 for bad usage or a bad file. */
  public static void main(String[] args) {
    System.exit(
        run(
            args,
            new PrintWriter(System.out, true, System.out.charset()),
            new PrintWriter(System.err, true, System.err.charset())));
  }

  static int run(String[] args, PrintWriter out, PrintWriter err) {
    return Main.statusOf(
        () -> {
          if (args.length != 1) {
            throw new BadInputException("inspect takes one save. " + USAGE);
          } else if (args[0].equals("--help") || args[0].equals("-h")) {
            out.println(USAGE);
          } else {
            new Inspect(out).print(args[0], SaveFile.inspect(Path.of(args[0])));
          }
        },
        out,
        err);
  }

  private void print(String file, SaveInfo info) {
    line(
        "%s: format %s, %,d bytes, checksums correct",
        file, info.formatVersion(), info.fileBytes());
    line(
        "%,d entities, %,d with names, seed %s, %s a schedule",
        info.entities(), info.names(), info.seed(), info.hasSchedule() ? "with" : "without");
    section("Schema", info.types(), this::printType);
    section("Tables", info.tables(), this::printGroup);
    section("Sparse and heap components", info.sparse(), this::printGroup);
    section(
        "Links", info.links().entrySet(), entry -> printCount(entry.getValue(), entry.getKey()));
    section(
        "Unread events",
        info.pendingEvents().entrySet(),
        entry -> printCount(entry.getValue(), entry.getKey()));
    section("Resources", info.resources(), name -> line("  %s", name));
  }

  private void printType(ComponentType<?> type) {
    boolean tag = type.storage() != Storage.HEAP && type.layout().fields().isEmpty();
    String kind = type.isEvent() ? "event" : tag ? "tag" : lowerCase(type.storage());
    line("  %s (%s%s)", type.name(), kind, type.isTracked() ? ", tracked" : "");
    for (Field field : type.layout().fields()) {
      line(
          "    %s %s%s%s",
          lowerCase(field.type()),
          field.name(),
          field.length() == 1 ? "" : "[" + field.length() + "]",
          field.constants().isEmpty() ? "" : " " + field.constants());
    }
  }

  private void printGroup(SaveInfo.Group group) {
    String names =
        group.types().stream()
            .map(ComponentType::shortName)
            .sorted()
            .collect(Collectors.joining(", "));
    printCount(group.entities(), names.isEmpty() ? "(no components)" : names);
  }

  private void printCount(long count, String what) {
    line("  %,11d  %s", count, what);
  }

  private <T> void section(String title, Collection<T> items, Consumer<T> printer) {
    if (!items.isEmpty()) {
      out.println();
      out.println(title);
      items.forEach(printer);
    }
  }

  /** Names come from the file, and must not reach the terminal as control codes. */
  @SuppressWarnings("AnnotateFormatMethod")
  private void line(String format, Object... values) {
    out.println(String.format(Locale.ROOT, format, values).replaceAll("\\p{Cc}", "?"));
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
