package dev.gatun.simd.bytecode;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Parses class files on demand, and keeps them for as long as one method is being read. */
public final class ClassFiles {
  private record Signature(Class<?> owner, String name, String descriptor) {}

  private final Map<Class<?>, Optional<ClassModel>> models = new HashMap<>();
  private final Map<Signature, Optional<Code>> methods = new HashMap<>();
  private final Map<MethodModel, Code> codes = new HashMap<>();

  /** Returns the class that a descriptor means in the code of {@code user}. */
  public static Class<?> resolve(ClassDesc type, Class<?> user) {
    return resolve(MethodTypeDesc.of(type), user).returnType();
  }

  public static MethodType resolve(MethodTypeDesc type, Class<?> user) {
    return MethodType.fromMethodDescriptorString(type.descriptorString(), user.getClassLoader());
  }

  /** Returns a field that a class declares or inherits. */
  public static @Nullable Field field(Class<?> owner, String name) {
    for (Field field : owner.getDeclaredFields()) {
      if (field.getName().equals(name)) {
        return field;
      }
    }
    for (Class<?> parent : owner.getInterfaces()) {
      Field field = field(parent, name);
      if (field != null) {
        return field;
      }
    }
    return owner.getSuperclass() == null ? null : field(owner.getSuperclass(), name);
  }

  /** Returns a method that a class declares or inherits, or null if it has no class file. */
  public @Nullable Code method(Class<?> owner, String name, MethodType type) {
    Signature signature = new Signature(owner, name, type.toMethodDescriptorString());
    return methods.computeIfAbsent(signature, _ -> search(signature, type)).orElse(null);
  }

  private Optional<Code> search(Signature wanted, MethodType type) {
    for (Class<?> owner = wanted.owner(); owner != null; owner = owner.getSuperclass()) {
      if (model(owner).isEmpty()) {
        return Optional.empty();
      }
      Code found = declared(owner, wanted.name(), wanted.descriptor());
      if (found != null) {
        return Optional.of(found);
      }
    }
    for (Method method : wanted.owner().getMethods()) {
      if (method.getName().equals(wanted.name())
          && method.getReturnType() == type.returnType()
          && Arrays.equals(method.getParameterTypes(), type.parameterArray())
          && method.isDefault()) {
        return Optional.ofNullable(
            declared(method.getDeclaringClass(), wanted.name(), wanted.descriptor()));
      }
    }
    return Optional.empty();
  }

  /** Returns a method that a class itself declares, or null if it has none or no class file. */
  public @Nullable Code declared(Class<?> owner, String name, String descriptor) {
    for (MethodModel method : models(owner)) {
      if (method.methodName().equalsString(name) && method.methodType().equalsString(descriptor)) {
        return code(owner, method);
      }
    }
    return null;
  }

  /** Returns the methods, constructors and initializer that a class declares, if they pass. */
  public List<Code> declared(Class<?> owner, Predicate<String> name) {
    return models(owner).stream()
        .filter(method -> name.test(method.methodName().stringValue()))
        .map(method -> code(owner, method))
        .toList();
  }

  private List<MethodModel> models(Class<?> owner) {
    return model(owner).map(ClassModel::methods).orElse(List.of());
  }

  private Code code(Class<?> owner, MethodModel method) {
    return codes.computeIfAbsent(
        method,
        _ ->
            new Code(
                owner,
                method,
                model(owner)
                    .flatMap(model -> model.findAttribute(Attributes.sourceFile()))
                    .map(source -> source.sourceFile().stringValue())
                    .orElse(owner.getName())));
  }

  private Optional<ClassModel> model(Class<?> type) {
    return models.computeIfAbsent(type, ClassFiles::parse);
  }

  private static Optional<ClassModel> parse(Class<?> type) {
    String resource = "/" + type.getName().replace('.', '/') + ".class";
    try (InputStream in = type.getResourceAsStream(resource)) {
      return in == null ? Optional.empty() : Optional.of(ClassFile.of().parse(in.readAllBytes()));
    } catch (IOException | IllegalArgumentException unreadable) {
      return Optional.empty();
    }
  }
}
