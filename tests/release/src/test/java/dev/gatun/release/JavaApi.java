package dev.gatun.release;

import static java.util.stream.Collectors.joining;

import dev.gatun.error.ErrorCode;
import dev.gatun.memory.bits.Internal;
import java.io.IOException;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads what the libraries export. Members marked {@link Internal} are not part of it. */
final class JavaApi {
  private static final int PROMISED_MODIFIERS =
      Modifier.PUBLIC | Modifier.PROTECTED | Modifier.STATIC;

  private JavaApi() {}

  static Api ofLibraries() throws IOException, ReflectiveOperationException {
    Api api = new Api();
    for (String library : Modules.LIBRARIES) {
      ModuleReference module = Modules.reference(library);
      String subject = "artifact " + library;
      List<String> exported = Modules.exportedPackages(library);
      api.add(subject, "module " + module.descriptor().name());
      exported.forEach(name -> api.add(subject, "exports " + name));
      module.descriptor().requires().stream()
          .filter(need -> need.modifiers().contains(ModuleDescriptor.Requires.Modifier.TRANSITIVE))
          .forEach(need -> api.add(subject, "requires transitive " + need.name()));

      try (ModuleReader reader = module.open();
          Stream<String> files = reader.list()) {
        for (String file : files.filter(name -> name.matches(".*/[\\w$]+\\.class")).toList()) {
          String name = file.replace(".class", "").replace('/', '.');
          if (exported.contains(name.substring(0, name.lastIndexOf('.')))) {
            describe(Class.forName(name, false, JavaApi.class.getClassLoader()), api);
          }
        }
      }
    }
    return api;
  }

  static void describe(Class<?> type, Api api) throws ReflectiveOperationException {
    for (Class<?> outer = type; outer != null; outer = outer.getEnclosingClass()) {
      if (!isVisible(outer.getModifiers())) {
        return;
      }
    }
    Stream.Builder<String> facts = Stream.builder();
    facts.add(type.toGenericString().replace(type.getName(), type.getSimpleName()));
    Stream.concat(
            Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
        .filter(parent -> parent != Object.class)
        .forEach(parent -> facts.add("is a " + parent.getTypeName()));
    Stream.of(Retention.class, Target.class, Repeatable.class, Inherited.class)
        .flatMap(meta -> Stream.ofNullable(type.getAnnotation(meta)))
        .forEach(meta -> facts.add(meta.toString()));
    if (type.isRecord()) {
      facts.add("components " + list(type.getRecordComponents(), RecordComponent::getName));
    }
    if (type.isInterface() || Modifier.isAbstract(type.getModifiers())) {
      // One fact for all of them, because a new one breaks implementations and annotated code.
      facts.add("must be given: " + abstractMethods(type));
    }
    promised(type.getDeclaredConstructors()).forEach(each -> facts.add(signature(each)));
    // Only the engine calls a generated descriptor, through the methods of its superclass.
    if (!type.getName().endsWith("_Descriptor")) {
      promised(type.getDeclaredMethods())
          .filter(each -> !each.getName().matches("equals|hashCode|toString"))
          .forEach(each -> facts.add(signature(each)));
    }
    for (Field field : promised(type.getDeclaredFields()).toList()) {
      facts.add(declaration(field));
    }
    facts.build().forEach(fact -> api.add(type.getName(), withoutJavaLang(fact)));
  }

  private static String abstractMethods(Class<?> type) {
    return promised(type.getDeclaredMethods())
        .filter(each -> Modifier.isAbstract(each.getModifiers()) && each.getDefaultValue() == null)
        .map(each -> each.getName() + list(each.getParameterTypes(), Class::getSimpleName))
        .sorted()
        .collect(joining(", ", "[", "]"));
  }

  private static String signature(Executable call) {
    StringBuilder text = new StringBuilder(modifiers(call));
    for (TypeVariable<?> variable : call.getTypeParameters()) {
      text.append(
          "<%s extends %s> ".formatted(variable, list(variable.getBounds(), Type::getTypeName)));
    }
    text.append(
        call instanceof Method method
            ? method.getGenericReturnType().getTypeName() + " " + method.getName()
            : "new");
    String parameters = list(call.getGenericParameterTypes(), Type::getTypeName);
    text.append(call.isVarArgs() ? parameters.replaceFirst("\\[]\\)$", "...)") : parameters);
    if (call.getExceptionTypes().length > 0) {
      text.append(" throws ").append(list(call.getGenericExceptionTypes(), Type::getTypeName));
    }
    if (call instanceof Method method && method.getDefaultValue() != null) {
      text.append(" default ").append(Arrays.deepToString(new Object[] {method.getDefaultValue()}));
    }
    return text.toString();
  }

  /** Compilers copy constants into users' code, and C compares the numbers of errors. */
  private static String declaration(Field field) throws IllegalAccessException {
    Class<?> type = field.getType();
    boolean hasValue =
        Modifier.isStatic(field.getModifiers())
            && (type.isPrimitive()
                || type == String.class
                || ErrorCode.class.isAssignableFrom(type));
    Optional<Object> value = hasValue ? Optional.of(field.get(null)) : Optional.empty();
    String name =
        field.isEnumConstant()
            ? field.getName()
            : modifiers(field) + field.getGenericType().getTypeName() + " " + field.getName();
    return value
        .map(v -> name + " = " + (v instanceof ErrorCode code ? code.label() : v))
        .orElse(name)
        .strip();
  }

  private static String modifiers(Member member) {
    boolean isExtensible = !Modifier.isFinal(member.getDeclaringClass().getModifiers());
    int mask = PROMISED_MODIFIERS | (isExtensible ? Modifier.FINAL : 0);
    return Modifier.toString(member.getModifiers() & mask) + " ";
  }

  private static <M extends AccessibleObject & Member> Stream<M> promised(M[] members) {
    return Stream.of(members)
        .filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic())
        .filter(member -> !member.isAnnotationPresent(Internal.class));
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }

  private static <T> String list(T[] items, Function<T, String> name) {
    return Stream.of(items).map(name).collect(joining(", ", "(", ")"));
  }

  private static String withoutJavaLang(String text) {
    return text.replaceAll("java\\.lang\\.(?=[A-Z])", "");
  }
}
