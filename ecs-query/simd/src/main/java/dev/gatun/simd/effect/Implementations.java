package dev.gatun.simd.effect;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.ClassIndex;
import dev.gatun.simd.bytecode.Code;
import java.lang.constant.ClassDesc;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * All that an object of one of the program's types may be, as far as its jar or folder shows.
 *
 * @param classes none is abstract
 */
record Implementations(Set<Class<?>> classes, Set<Lambda> lambdas) {
  private static final ClassValue<Optional<Implementations>> KNOWN =
      new ClassValue<>() {
        @Override
        protected Optional<Implementations> computeValue(Class<?> type) {
          return ClassIndex.around(type)
              .map(index -> search(type, index))
              .filter(found -> !found.classes.isEmpty() || !found.lambdas.isEmpty());
        }
      };

  /** Returns nothing if there is none, as the objects must then come from elsewhere. */
  static Optional<Implementations> of(Class<?> type) {
    return KNOWN.get(type);
  }

  private static Implementations search(Class<?> type, ClassIndex index) {
    Implementations found = new Implementations(new LinkedHashSet<>(), new LinkedHashSet<>());
    ClassFiles files = new ClassFiles();
    List<Class<?>> all = new ArrayList<>(List.of(type));
    for (int i = 0; i < all.size(); i++) {
      Class<?> next = all.get(i);
      if (!Modifier.isAbstract(next.getModifiers())) {
        found.classes.add(next);
      }
      for (Class<?> host : load(index.lambdaHosts(next), type)) {
        files.declared(host, _ -> true).forEach(code -> found.addLambdas(code, next));
      }
      load(index.directSubtypes(next), type).stream()
          .filter(subtype -> !all.contains(subtype))
          .forEach(all::add);
    }
    return found;
  }

  private void addLambdas(Code code, Class<?> type) {
    for (int at = 0; at < code.size(); at++) {
      Lambda lambda = Lambda.at(code, at);
      if (lambda != null && lambda.type() == type) {
        lambdas.add(lambda);
      }
    }
  }

  /** A class that cannot be loaded has no objects. */
  private static List<Class<?>> load(List<ClassDesc> names, Class<?> user) {
    List<Class<?>> loaded = new ArrayList<>();
    for (ClassDesc name : names) {
      Class<?> type = Targets.load(name, user);
      if (type != null) {
        loaded.add(type);
      }
    }
    return loaded;
  }
}
