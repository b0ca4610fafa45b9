package dev.gatun.codegen.source;

import com.palantir.javapoet.ClassName;
import java.util.Collection;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import javax.lang.model.element.TypeElement;

/** The rules that name generated classes and members. */
public final class Names {
  private final Set<String> taken = new HashSet<>();

  /** Starts a scope in which {@link #unique} avoids these names. */
  public Names(Collection<String> reserved) {
    taken.addAll(reserved);
  }

  /** Returns the name, with a number after it if this scope has it already. */
  public String unique(String name) {
    String candidate = name;
    for (int i = 2; !taken.add(candidate); i++) {
      candidate = name + i;
    }
    return candidate;
  }

  /** Returns the top-level class that is named after a type, in that type's package. */
  public static ClassName beside(TypeElement type, String suffix) {
    ClassName name = ClassName.get(type);
    return ClassName.get(name.packageName(), name.simpleName() + suffix);
  }

  public static ClassName descriptor(TypeElement type) {
    return beside(type, "_Descriptor");
  }

  public static String capitalized(String name) {
    int first = name.codePointAt(0);
    return Character.toString(Character.toUpperCase(first))
        + name.substring(Character.charCount(first));
  }

  /** Turns {@code maxHP} into {@code MAX_HP}, and {@code toXYPlane} into {@code TO_XY_PLANE}. */
  public static String constant(String name) {
    return name.replaceAll("(?<=[\\p{Ll}\\d])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})", "_")
        .toUpperCase(Locale.ROOT);
  }

  /** Returns the regular English plural. */
  public static String plural(String name) {
    if (name.matches(".*[^aeiouAEIOU]y")) {
      return name.substring(0, name.length() - 1) + "ies";
    }
    return name + (name.matches(".*(s|x|z|ch|sh)") ? "es" : "s");
  }
}
