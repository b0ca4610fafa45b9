package dev.gatun.internal.storage;

import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Decides who has a short name that several types share, in scenes, look-ups and C headers. */
public final class ShortNames {
  private static final String RENDERER = "dev.gatun.render.component.";

  /** The names that the renderer has always had. This set never grows. */
  private static final Set<String> RESERVED =
      Set.of(
          "AmbientLight",
          "Camera",
          "Color",
          "DirectionalLight",
          "Hidden",
          "Line",
          "Material",
          "Mesh",
          "PointLight",
          "Sprite");

  private ShortNames() {}

  /**
   * Returns whether a type leaves its short name to any other. The renderer can thus gain a
   * component without changing what a program's files and scripts mean.
   */
  public static boolean givesWay(String qualifiedName) {
    return qualifiedName.startsWith(RENDERER)
        && !RESERVED.contains(qualifiedName.substring(RENDERER.length()));
  }

  /** Returns the namesakes that do not give way, or all of them if there is none. */
  public static <T> List<T> preferred(List<T> namesakes, Function<T, String> qualifiedName) {
    List<T> firm = namesakes.stream().filter(each -> !givesWay(qualifiedName.apply(each))).toList();
    return firm.isEmpty() ? namesakes : firm;
  }
}
