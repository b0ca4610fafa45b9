package dev.gatun.experiment;

import dev.gatun.experiment.table.Table;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.net.URL;
import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.StringJoiner;
import org.apache.commons.codec.digest.DigestUtils;

/** All that decides a sweep's rows, by name, so that a refusal to resume can say what differs. */
final class Settings {
  private static final int LONGEST_VALUE = 120;
  private static final int DIGEST_DIGITS = 12;

  private final Map<String, String> values = new LinkedHashMap<>();

  Settings(Sweep<?> sweep) throws IOException {
    Model<?> model = sweep.simulator().model();
    Simulator.Limits limits = sweep.simulator().limits();
    Design design = sweep.design();
    put("the model", ModelState.of(model));
    put("the checksum of the model's code", checksumOf(model.getClass()));
    put("the design", design.isGrid() ? "a grid" : design.size() + " samples");
    for (int i = 0; i < sweep.parameters().size(); i++) {
      List<String> cells = design.valuesOf(i).stream().map(Settings::quoted).toList();
      put("the parameter " + sweep.parameters().get(i).name(), String.join(",", cells));
    }
    put("the count of replicates", sweep.replicates());
    put("the count of steps", limits.steps());
    put("the interval", limits.every());
    put("the seconds of a step", model.step());
    put("the seed", sweep.seed());
    put("the memory budget", limits.memoryBudget());
    put("the list of columns", sweep.simulator().tables().stream().map(Table::toString).toList());
  }

  private static String quoted(Object cell) {
    return cell instanceof String text ? '"' + text.replace("\"", "\"\"") + '"' : cell.toString();
  }

  private void put(String name, Object value) {
    String text = value.toString();
    if (text.length() > LONGEST_VALUE) {
      String digest = DigestUtils.sha256Hex(text).substring(0, DIGEST_DIGITS);
      text = "%s... (checksum %s)".formatted(text.substring(0, LONGEST_VALUE / 2), digest);
    }
    values.put(name, text);
  }

  void write(DataOutputStream out) throws IOException {
    for (Map.Entry<String, String> setting : values.entrySet()) {
      out.writeUTF(setting.getKey());
      out.writeUTF(setting.getValue());
    }
  }

  /** Compares with settings that were written, and returns nothing if they are the same. */
  String differencesFrom(DataInputStream in) throws IOException {
    Map<String, String> earlier = new HashMap<>();
    while (in.available() > 0) {
      earlier.put(in.readUTF(), in.readUTF());
    }
    StringJoiner differences = new StringJoiner("; ");
    for (Map.Entry<String, String> now : values.entrySet()) {
      String was = earlier.getOrDefault(now.getKey(), "not set");
      if (!was.equals(now.getValue())) {
        differences.add("%s was %s and is now %s".formatted(now.getKey(), was, now.getValue()));
        if (now.getKey().equals("the model")) {
          break; // All else differs too.
        }
      }
    }
    return differences.toString();
  }

  /**
   * Covers the classes that the model leads to in its own jar or folder. So a changed rule is not
   * mixed with the old one, while the rest of a program may change between a kill and the resume.
   */
  private static String checksumOf(Class<?> model) throws IOException {
    MessageDigest digest = DigestUtils.getSha256Digest();
    String first = model.getName().replace('.', '/');
    String home = homeOf(model, first);
    Set<String> seen = new HashSet<>(Set.of(first));
    Queue<String> queue = new ArrayDeque<>(home.isEmpty() ? List.of() : seen);
    while (!queue.isEmpty()) {
      byte[] code;
      try (InputStream in = model.getResourceAsStream("/" + queue.remove() + ".class")) {
        code = in.readAllBytes();
      }
      digest.update(code);
      for (PoolEntry entry : ClassFile.of().parse(code).constantPool()) {
        if (entry instanceof ClassEntry used
            && seen.add(used.asInternalName())
            && homeOf(model, used.asInternalName()).equals(home)) {
          queue.add(used.asInternalName());
        }
      }
    }
    return HexFormat.of().formatHex(digest.digest()).substring(0, DIGEST_DIGITS);
  }

  /** Returns the jar or folder of a class, or nothing if it has no class file. */
  private static String homeOf(Class<?> model, String name) {
    URL file = model.getResource("/" + name + ".class");
    int folders = name.split("/", -1).length;
    return file == null ? "" : file.toString().replaceFirst("(/[^/]*){" + folders + "}$", "");
  }
}
