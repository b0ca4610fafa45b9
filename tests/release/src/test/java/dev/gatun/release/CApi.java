package dev.gatun.release;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the declarations of a header in the style of {@code gatun.h}. */
final class CApi {
  private static final Pattern DECLARATION = Pattern.compile("[^;{]+(?:\\{[^}]*}[^;]*)?;");
  private static final Pattern ENUM = Pattern.compile("enum \\{(.*)};");
  private static final Pattern STRUCT = Pattern.compile("typedef struct (\\w+) \\{(.*)} \\1;");

  private CApi() {}

  static Api of(String header) {
    String code =
        header
            .replaceAll("(?s)/\\*.*?\\*/", " ")
            .replaceAll("(?s)#ifdef __cplusplus.*?#endif", " ")
            .replaceAll("(?m)^#.*", " ")
            .replaceAll("\\s+", " ");
    Api api = new Api();
    DECLARATION.matcher(code).results().forEach(found -> describe(found.group().strip(), api));
    return api;
  }

  private static void describe(String declaration, Api api) {
    Matcher constants = ENUM.matcher(declaration);
    Matcher struct = STRUCT.matcher(declaration);
    if (constants.matches()) {
      describeConstants(constants.group(1).strip().split(" ?, ?", -1), api);
    } else if (struct.matches()) {
      describeStruct(struct.group(1), struct.group(2).replaceFirst("; *$", "").split(";", -1), api);
    } else {
      api.add(declaration.startsWith("typedef") ? "types" : "functions", declaration);
    }
  }

  private static void describeConstants(String[] constants, Api api) {
    int value = -1;
    for (String constant : constants) {
      String[] parts = constant.split(" = ", -1);
      value = parts.length > 1 ? Integer.decode(parts[1]) : value + 1;
      api.add("constants", parts[0] + " = " + value);
    }
  }

  private static void describeStruct(String name, String[] members, Api api) {
    for (int i = 0; i < members.length; i++) {
      api.add("struct " + name, String.format(Locale.ROOT, "%02d: %s", i, members[i].strip()));
    }
    // The header lets only these grow: the caller states their size, or never allocates them.
    if (!members[0].endsWith(" struct_size") && !name.equals("gatun_run")) {
      api.add("struct " + name, "has " + members.length + " members");
    }
  }
}
