package dev.gatun.embed.internal.ctext;

import static java.util.Objects.requireNonNull;

import dev.gatun.embed.internal.ctext.Lexer.Token;
import dev.gatun.error.GatunException;
import dev.gatun.error.MemoryError;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Limits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the members of a C struct into a layout. The struct's own braces and typedef may be there.
 */
public final class FieldParser {
  /** The longest text, in characters. */
  public static final int MAX_LENGTH = 1 << 20;

  private static final Set<String> QUALIFIERS = Set.of("const", "volatile");

  private final Lexer lexer;
  private final Function<String, @Nullable Layout> structs;
  private final int depth;
  private final Layout.Builder layout = Layout.builder();
  private final Set<String> names = new HashSet<>();

  /** One of the two is set. */
  private record MemberType(@Nullable FieldType scalar, @Nullable Layout struct) {}

  private FieldParser(Lexer lexer, Function<String, @Nullable Layout> structs, int depth) {
    this.depth = depth;
    this.lexer = lexer;
    this.structs = structs;
  }

  /** {@code structs} gives the layout of an earlier struct by name, or null. */
  public static Layout parse(
      String owner, String text, Function<String, @Nullable Layout> structs) {
    if (text.length() > MAX_LENGTH) {
      throw MemoryError.LIMIT_EXCEEDED.exception(
          "The fields of %s have %s characters, past the limit of %s. Shorten them."
              .formatted(owner, text.length(), MAX_LENGTH));
    }
    boolean wrapped = isWrapped(new Lexer(owner, text));
    return new FieldParser(new Lexer(owner, text), structs, 0).parseAll(wrapped);
  }

  /**
   * Without a typedef, a name after the braces makes a struct a member: {@code struct {...} at;}.
   */
  private static boolean isWrapped(Lexer lexer) {
    boolean mayBeMember = lexer.peek().text().equals("struct");
    if (!skipOpening(lexer)) {
      return false;
    }
    for (int open = 1; open > 0 && !lexer.peek().text().isEmpty(); ) {
      String text = lexer.take().text();
      open += text.equals("{") ? 1 : text.equals("}") ? -1 : 0;
    }
    return !(mayBeMember && lexer.peek().isName());
  }

  /** Consumes all up to the opening brace, if the text starts like a whole struct. */
  private static boolean skipOpening(Lexer lexer) {
    lexer.skip("typedef");
    if (lexer.skip("struct") && lexer.peek().isName()) {
      lexer.take();
    }
    return lexer.skip("{");
  }

  private Layout parseAll(boolean wrapped) {
    if (wrapped) {
      skipOpening(lexer);
    }
    parseMembers();
    if (wrapped) {
      lexer.expect("}", "Close the struct.");
      if (lexer.peek().isName()) {
        lexer.take();
      }
      lexer.skip(";");
    }
    if (!lexer.peek().text().isEmpty()) {
      throw lexer.error(
          lexer.peek(), "found %s after the last member. Remove it.".formatted(lexer.peek()));
    }
    return layout.build();
  }

  private void parseMembers() {
    while (!atEndOfMembers()) {
      if (!lexer.skip(";")) {
        parseDeclaration();
      }
    }
  }

  /** Reads a struct that is written in place, after its opening brace. */
  private Layout parseInnerStruct(Token start) {
    if (depth == Limits.NESTING) {
      throw lexer.error(
          start,
          "structs are nested past the limit of %s. Flatten them.".formatted(Limits.NESTING));
    }
    FieldParser inner = new FieldParser(lexer, structs, depth + 1);
    inner.parseMembers();
    lexer.expect("}", "Close the struct.");
    if (inner.names.isEmpty()) {
      throw lexer.error(start, "this struct has no fields, so it cannot be a member. Use bool.");
    }
    return inner.layout.build();
  }

  private boolean atEndOfMembers() {
    return lexer.peek().text().isEmpty() || lexer.peek().text().equals("}");
  }

  private void parseDeclaration() {
    MemberType type = parseType();
    do {
      parseMember(type);
    } while (lexer.skip(","));
    if (!atEndOfMembers()) {
      lexer.expect(
          ";",
          switch (lexer.peek().text()) {
            case ":" -> "Bit fields have no portable layout; use whole integers.";
            case "=" -> "Members have no initial values here; they start as zero.";
            default -> "Put a comma between names, and a semicolon between types.";
          });
    }
  }

  private MemberType parseType() {
    skipQualifiers();
    Token first = lexer.peek();
    List<String> words = new ArrayList<>();
    while (CNames.INTEGER_WORDS.contains(lexer.peek().text())) {
      words.add(lexer.take().text());
      skipQualifiers();
    }
    if (!words.isEmpty()) {
      FieldType integer = lexer.peek().text().equals("double") ? null : CNames.combined(words);
      if (integer == null) {
        throw lexer.error(
            first,
            "these words make no type that a component can hold. Use one such as int32_t or double.");
      }
      return new MemberType(integer, null);
    }
    boolean isStruct = lexer.skip("struct");
    Token name = lexer.take();
    if (isStruct && (name.text().equals("{") || (name.isName() && lexer.skip("{")))) {
      return new MemberType(null, parseInnerStruct(first));
    }
    skipQualifiers();
    FieldType scalar = isStruct ? null : CNames.named(name.text());
    Layout struct = scalar == null && name.isName() ? structs.apply(name.text()) : null;
    if (scalar == null && struct == null) {
      throw lexer.error(
          name,
          "%s is no known type. Use a number type, bool, gatun_entity, or a struct that was defined earlier."
              .formatted(name));
    } else if (struct != null && struct.fields().isEmpty()) {
      throw lexer.error(
          name, "%s has no fields, so it cannot be a member. Use bool.".formatted(name));
    }
    return new MemberType(scalar, struct);
  }

  private void parseMember(MemberType type) {
    Token name = lexer.take();
    if (name.text().equals("*")) {
      throw lexer.error(
          name, "a pointer cannot be saved or copied. Use gatun_entity, an index or uintptr_t.");
    } else if (!name.isName() || CNames.KEYWORDS.contains(name.text())) {
      throw lexer.error(
          name,
          "expected a member's name and found %s. Put a semicolon before a new type, and brackets after the name."
              .formatted(name));
    } else if (!names.add(name.text())) {
      throw lexer.error(name, "%s is a member already. Rename one.".formatted(name));
    }
    boolean isArray = lexer.peek().text().equals("[");
    int length = parseLengths();
    try {
      if (type.struct() != null && isArray) {
        layout.nestedArray(name.text(), type.struct(), length);
      } else if (type.struct() != null) {
        layout.nested(name.text(), type.struct());
      } else {
        FieldType scalar = requireNonNull(type.scalar());
        layout.array(
            name.text(), scalar == FieldType.STRING && !isArray ? FieldType.BYTE : scalar, length);
      }
    } catch (GatunException tooLarge) {
      throw lexer.error(name, tooLarge.detail());
    }
  }

  /** Several dimensions make one flat array, with the same bytes. */
  private int parseLengths() {
    long total = 1;
    while (lexer.skip("[")) {
      Token number = lexer.take();
      try {
        total *= Integer.decode(number.text().replaceFirst("[uUlL]+$", ""));
      } catch (NumberFormatException e) {
        total = 0;
      }
      if (total < 1 || total > Limits.COMPONENT_BYTES) {
        throw lexer.error(
            number,
            "%s is no usable length. Give a number, for 1 to %s elements in all."
                .formatted(number, Limits.COMPONENT_BYTES));
      }
      lexer.expect("]", "A length is a single number.");
    }
    return (int) total;
  }

  private void skipQualifiers() {
    while (QUALIFIERS.contains(lexer.peek().text())) {
      lexer.take();
    }
  }
}
