package dev.gatun.persist;

import dev.gatun.error.GatunException;
import dev.gatun.internal.addon.Engine;
import dev.gatun.persist.io.AtomicFile;
import dev.gatun.persist.text.CsvWriter;
import dev.gatun.query.Query;
import dev.gatun.query.Rows;
import dev.gatun.world.World;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Exports a query's matches as CSV in UTF-8: the entity, its name if any entity has one, and a
 * column for each field that the query reads. An export is one iteration of the query. Call it on
 * the thread that uses the world.
 *
 * {@snippet :
 * Csv.write(world, world.query(QuerySpec.builder().read(Position.class).build()), file);
 * }
 */
public final class Csv {
  private Csv() {}

  /** How users' text is written. */
  public enum Text {
    /**
     * An apostrophe goes before text that might be read as a formula, a number, a date, a boolean
     * or a missing value in any language. Files start with a byte order mark, which Excel needs.
     */
    GUARDED,
    /** Text is quoted and nothing more. A spreadsheet may run it as a formula. */
    EXACT
  }

  /** Writes a file with {@link Text#GUARDED} text, and returns the number of entities. */
  public static int write(World world, Query<?> query, Path file) {
    return write(world, query, file, Text.GUARDED);
  }

  /**
   * Writes a file, and returns the number of entities.
   *
   * @throws GatunException if it cannot be written; an earlier file is then whole
   */
  public static int write(World world, Query<?> query, Path file, Text text) {
    Engine engine = Engine.of(world);
    engine.check(query);
    try (Rows<?> _ = query.rows()) {
      try {
        return writeFile(world, query, file, text);
      } catch (RuntimeException e) {
        // No file holds the changes that a filter gave, so the next export needs them.
        engine.visitedOnly(query, 0);
        throw e;
      }
    }
  }

  /** Writes to a writer, which is flushed and left open, and returns the number of entities. */
  public static int write(World world, Query<?> query, Writer out, Text text) throws IOException {
    Engine.of(world).check(query);
    return new CsvWriter(world, query, text == Text.GUARDED).write(out);
  }

  private static int writeFile(World world, Query<?> query, Path file, Text text) {
    AtomicInteger rows = new AtomicInteger();
    AtomicFile.write(
        file,
        channel -> {
          Writer out =
              new BufferedWriter(
                  new OutputStreamWriter(
                      Channels.newOutputStream(channel), StandardCharsets.UTF_8));
          out.write(text == Text.GUARDED ? "\uFEFF" : "");
          rows.set(write(world, query, out, text));
        });
    return rows.get();
  }
}
