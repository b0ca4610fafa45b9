package dev.gatun.embed.internal.ctext;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.GatunException;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Limits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes a layout as the members of a C struct. Leaves such as {@code at.x} are nested again where
 * C then places them alike. Otherwise each leaf is a member, with explicit padding.
 */
public final class StructWriter {
  private static final Pattern PATH = Pattern.compile("([^.\\[]+)(?:\\[(\\d{1,4})])?\\.(.+)");

  private final UnaryOperator<String> identifier;

  private StructWriter(UnaryOperator<String> identifier) {
    this.identifier = identifier;
  }

  /** A line for each member, and for each field of the layout the path to it. */
  private record Members(List<String> lines, List<String> paths) {}

  /** Returns one line for each member, without indentation, for C and C++. */
  public static List<String> members(Layout layout) {
    return new StructWriter(CNames::cppIdentifier).write(layout).lines();
  }

  /** Returns the members for C and LuaJIT, where a name such as {@code class} can stay. */
  public static String declaration(Layout layout) {
    return String.join(" ", new StructWriter(CNames::identifier).write(layout).lines());
  }

  /** Returns how to reach each field in the {@link #declaration}, such as {@code at[1].auto_}. */
  public static List<String> paths(Layout layout) {
    return new StructWriter(CNames::identifier).write(layout).paths();
  }

  private Members write(Layout layout) {
    Members members = new Members(new ArrayList<>(), new ArrayList<>());
    Layout natural = nest(layout.fields(), members, 0);
    return natural != null && natural.equals(layout) ? members : flat(layout);
  }

  /** Writes the members, and returns the layout that C gives them, or null if they do not nest. */
  private @Nullable Layout nest(List<Field> fields, Members members, int depth) {
    Layout.Builder natural = Layout.builder();
    Set<String> own = ownNames(fields);
    Set<String> taken = new HashSet<>();
    for (int at = 0; at < fields.size(); ) {
      Field field = fields.get(at);
      Matcher path = PATH.matcher(field.name());
      if (!path.matches() || depth == Limits.NESTING) {
        members.paths().add(memberName(field.name(), own, taken));
        members.lines().add(leaf(field, members.paths().getLast()));
        addLeaf(natural, field);
        at++;
        continue;
      }
      String name = path.group(1);
      boolean isArray = path.group(2) != null;
      List<Field> inner = below(fields, at, name + (isArray ? "[0]." : "."));
      Members nested = new Members(new ArrayList<>(), new ArrayList<>());
      Layout struct =
          inner.isEmpty() || taken.contains(name) ? null : nest(inner, nested, depth + 1);
      if (struct == null) {
        return null;
      }
      int length = isArray ? below(fields, at, name + "[").size() / inner.size() : 1;
      String member = memberName(name, own, taken);
      members
          .lines()
          .add(
              "struct { %s } %s%s;"
                  .formatted(
                      String.join(" ", nested.lines()), member, isArray ? "[" + length + "]" : ""));
      for (int i = 0; i < length; i++) {
        String prefix = isArray ? member + "[" + i + "]." : member + ".";
        nested.paths().forEach(rest -> members.paths().add(prefix + rest));
      }
      var _ = isArray ? natural.nestedArray(name, struct, length) : natural.nested(name, struct);
      at += length * inner.size();
    }
    try {
      return natural.build();
    } catch (GatunException irregular) {
      return null;
    }
  }

  /** Returns the first step of each field's path. */
  private static Set<String> ownNames(List<Field> fields) {
    return fields.stream()
        .map(field -> field.name().split("[.\\[]", 2)[0])
        .collect(Collectors.toSet());
  }

  /** A name that had to change never takes the one that a sibling has of its own. */
  private String memberName(String name, Set<String> own, Set<String> taken) {
    String member = identifier.apply(name);
    while ((!member.equals(name) && own.contains(member)) || !taken.add(member)) {
      member += "_";
    }
    return member;
  }

  /** Returns the run of fields from {@code start} on that have the prefix, without it. */
  private static List<Field> below(List<Field> fields, int start, String prefix) {
    return fields.stream()
        .skip(start)
        .takeWhile(
            field -> field.name().startsWith(prefix) && field.name().length() > prefix.length())
        .map(field ->
            new Field(
                field.name().substring(prefix.length()),
                field.type(),
                field.length(),
                0,
                field.constants()))
        .toList();
  }

  private static void addLeaf(Layout.Builder layout, Field field) {
    if (field.type() == FieldType.ENUM) {
      layout.enumArray(field.name(), field.constants(), field.length());
    } else {
      layout.array(field.name(), field.type(), field.length());
    }
  }

  private Members flat(Layout layout) {
    List<String> lines = new ArrayList<>();
    Set<String> own = ownNames(layout.fields());
    Set<String> taken = new HashSet<>();
    Map<Field, String> names = new LinkedHashMap<>();
    layout.fields().forEach(field -> names.put(field, memberName(field.name(), own, taken)));
    int end = 0;
    int alignment = 1;
    for (Field field :
        layout.fields().stream().sorted(Comparator.comparingInt(Field::offset)).toList()) {
      pad(lines, end, field.offset(), taken);
      lines.add(leaf(field, requireNonNull(names.get(field))));
      end = field.offset() + field.byteSize();
      alignment = Math.max(alignment, field.type().byteSize());
    }
    pad(lines, end, layout.byteSize(), taken);
    if (alignment < layout.alignment() && !lines.isEmpty()) {
      lines.set(
          0,
          lines
              .getFirst()
              .replace(";", " __attribute__((aligned(%s)));".formatted(layout.alignment())));
    }
    return new Members(lines, List.copyOf(names.values()));
  }

  private static void pad(List<String> lines, int from, int to, Set<String> taken) {
    if (from < to) {
      lines.add("uint8_t %s[%s];".formatted(unique("padding_at_" + from, taken), to - from));
    }
  }

  private static String leaf(Field field, String name) {
    boolean isArray = field.length() > 1 || field.type() == FieldType.STRING;
    return "%s %s%s;"
        .formatted(CNames.nameOf(field.type()), name, isArray ? "[" + field.length() + "]" : "");
  }

  /** Returns a safe name that is not taken yet, and takes it. */
  public static String unique(String wanted, Set<String> taken) {
    String name = CNames.cppIdentifier(wanted);
    while (!taken.add(name)) {
      name += "_";
    }
    return name;
  }
}
