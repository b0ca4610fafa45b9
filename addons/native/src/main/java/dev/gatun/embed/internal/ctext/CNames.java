package dev.gatun.embed.internal.ctext;

import static java.util.Objects.requireNonNull;

import dev.gatun.memory.FieldType;
import java.lang.foreign.Linker;
import java.text.Normalizer;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The names of C's number types, and its reserved words. */
public final class CNames {
  private static final boolean LONG_IS_WIDE =
      requireNonNull(Linker.nativeLinker().canonicalLayouts().get("long")).byteSize() == 8;

  private static final Map<FieldType, String> NAMES =
      Map.ofEntries(
          Map.entry(FieldType.BOOLEAN, "bool"),
          Map.entry(FieldType.BYTE, "int8_t"),
          Map.entry(FieldType.SHORT, "int16_t"),
          Map.entry(FieldType.INT, "int32_t"),
          Map.entry(FieldType.LONG, "int64_t"),
          Map.entry(FieldType.UNSIGNED_BYTE, "uint8_t"),
          Map.entry(FieldType.CHAR, "uint16_t"),
          Map.entry(FieldType.UNSIGNED_INT, "uint32_t"),
          Map.entry(FieldType.UNSIGNED_LONG, "uint64_t"),
          Map.entry(FieldType.FLOAT, "float"),
          Map.entry(FieldType.DOUBLE, "double"),
          Map.entry(FieldType.ENTITY, "gatun_entity"),
          Map.entry(FieldType.STRING, "char"));

  private static final Map<String, FieldType> TYPES = typesByName();

  /** The words that combine, in any order, into an integer type. */
  static final Set<String> INTEGER_WORDS =
      Set.of("signed", "unsigned", "char", "short", "int", "long");

  /** The keywords of C that field text may not use as names. */
  static final Set<String> KEYWORDS =
      words(
          """
          auto break case char const continue default do double else enum extern float for goto if
          inline int long register restrict return short signed sizeof static struct switch typedef
          union unsigned void volatile while bool _Bool\
          """);

  /** What else would break a member's name in LuaJIT or after the standard headers. */
  private static final Set<String> RESERVED =
      words("asm complex false linux NULL true typeof unix wchar_t");

  private static final Set<String> CPP_KEYWORDS =
      words(
          """
          alignas alignof and and_eq bitand bitor catch char8_t char16_t char32_t class compl
          concept const_cast consteval constexpr constinit co_await co_return co_yield decltype
          delete dynamic_cast explicit export friend mutable namespace new noexcept not not_eq
          nullptr operator or or_eq private protected public reinterpret_cast requires
          static_assert static_cast template this thread_local throw try typeid typename using
          virtual xor xor_eq\
          """);

  private CNames() {}

  static String nameOf(FieldType type) {
    return requireNonNull(NAMES.get(type == FieldType.ENUM ? FieldType.INT : type));
  }

  /** Returns the type of a single word other than the {@link #INTEGER_WORDS}, or null. */
  static @Nullable FieldType named(String word) {
    return TYPES.get(word);
  }

  /** Returns the type that integer words make, or null if they make none. Plain char is text. */
  static @Nullable FieldType combined(List<String> words) {
    boolean unsigned = words.contains("unsigned");
    int signs = Collections.frequency(words, "signed") + Collections.frequency(words, "unsigned");
    String width =
        words.stream()
            .filter(word -> !word.endsWith("signed"))
            .sorted()
            .collect(Collectors.joining(" "));
    FieldType wide = unsigned ? FieldType.UNSIGNED_LONG : FieldType.LONG;
    FieldType usual = unsigned ? FieldType.UNSIGNED_INT : FieldType.INT;
    if (signs > 1) {
      return null;
    }
    return switch (width) {
      case "char" ->
          signs == 0 ? FieldType.STRING : unsigned ? FieldType.UNSIGNED_BYTE : FieldType.BYTE;
      case "short", "int short" -> unsigned ? FieldType.CHAR : FieldType.SHORT;
      case "", "int" -> usual;
      case "long", "int long" -> LONG_IS_WIDE ? wide : usual;
      case "long long", "int long long" -> wide;
      default -> null;
    };
  }

  /** Returns a name that is safe in C++ too, which wants its letters composed. */
  static String cppIdentifier(String text) {
    String name = identifier(Normalizer.normalize(text, Normalizer.Form.NFC));
    return CPP_KEYWORDS.contains(name) ? name + "_" : name;
  }

  /** Returns a name that is safe in C and LuaJIT, whatever the text. Both take any script. */
  static String identifier(String text) {
    StringBuilder letters = new StringBuilder();
    text.codePoints().forEach(c -> letters.appendCodePoint(isNamePart(c) ? c : '_'));
    String name = letters.toString();
    if (name.isEmpty() || !isNameStart(name.codePointAt(0))) {
      name = "_" + name;
    }
    return KEYWORDS.contains(name) || RESERVED.contains(name) || TYPES.containsKey(name)
        ? name + "_"
        : name;
  }

  /** Unicode's XID_Continue, which is the part of Java's wider set that survives NFKC. */
  static boolean isNamePart(int c) {
    return Character.isUnicodeIdentifierPart(c)
        && !Character.isIdentifierIgnorable(c)
        && compatible(c).codePoints().allMatch(Character::isUnicodeIdentifierPart);
  }

  private static boolean isNameStart(int c) {
    return c == '_'
        || (Character.isUnicodeIdentifierStart(c)
            && Character.isUnicodeIdentifierStart(compatible(c).codePointAt(0)));
  }

  private static String compatible(int c) {
    return Normalizer.normalize(Character.toString(c), Normalizer.Form.NFKC);
  }

  private static Map<String, FieldType> typesByName() {
    Map<String, FieldType> types = new HashMap<>();
    NAMES.forEach((type, name) -> types.put(name, type));
    for (String bits : List.of("8", "16", "32", "64")) {
      types.put("int_least" + bits + "_t", requireNonNull(types.get("int" + bits + "_t")));
      types.put("uint_least" + bits + "_t", requireNonNull(types.get("uint" + bits + "_t")));
    }
    words("intptr_t intmax_t ptrdiff_t ssize_t").forEach(name -> types.put(name, FieldType.LONG));
    words("uintptr_t uintmax_t size_t").forEach(name -> types.put(name, FieldType.UNSIGNED_LONG));
    types.put("_Bool", FieldType.BOOLEAN);
    return Map.copyOf(types);
  }

  private static Set<String> words(String text) {
    return Set.of(text.split("\\s+", -1));
  }
}
