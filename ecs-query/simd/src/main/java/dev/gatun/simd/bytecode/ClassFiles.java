package dev.gatun.simd.bytecode;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.lang.ref.SoftReference;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Parses class files on demand, and keeps them for as long as one method is being read. */
public final class ClassFiles {
  /** Finding a class file takes longer than parsing the parts of it that one method needs. */
  private static final ClassValue<AtomicReference<@Nullable SoftReference<byte[]>>> BYTES =
      new ClassValue<>() {
        @Override
        protected AtomicReference<@Nullable SoftReference<byte[]>> computeValue(Class<?> type) {
          return new AtomicReference<>();
        }
      };

  private final Map<Class<?>, Optional<ClassModel>> models = new HashMap<>();
  private final Map<List<Object>, Optional<Code>> methods = new HashMap<>();
  private final Map<MethodModel, Code> codes = new HashMap<>();

  /** Returns the class that a descriptor means in the code of {@code user}. */
  public static Class<?> resolve(ClassDesc type, Class<?> user) {
    return resolve(MethodTypeDesc.of(type), user).returnType();
  }

  public static MethodType resolve(MethodTypeDesc type, Class<?> user) {
    return MethodType.fromMethodDescriptorString(type.descriptorString(), user.getClassLoader());
  }

  /** Returns the one class of a read-only JOML interface, such as Vector3fc, or else the type. */
  public static Class<?> jomlClassOf(Class<?> type) {
    return type.isInterface() && type.getName().matches("org\\.joml\\.\\w+c")
        ? resolve(ClassDesc.ofDescriptor(type.descriptorString().replace("c;", ";")), type)
        : type;
  }

  /** Returns the field that an instruction of {@code user} names, which may be inherited. */
  public static @Nullable Field field(FieldInstruction access, Class<?> user) {
    return field(resolve(access.owner().asSymbol(), user), access.name().stringValue());
  }

  private static @Nullable Field field(Class<?> owner, String name) {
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

  public boolean has(Class<?> type) {
    return model(type).isPresent();
  }

  /** Returns a method that a class declares or inherits, or null if it has no class file. */
  public @Nullable Code method(Class<?> owner, String name, MethodType type) {
    List<Object> key = List.of(owner, name, type);
    Optional<Code> found = methods.get(key);
    if (found == null) {
      found = Optional.ofNullable(search(owner, name, type));
      methods.put(key, found);
    }
    return found.orElse(null);
  }

  private @Nullable Code search(Class<?> start, String name, MethodType type) {
    String descriptor = type.toMethodDescriptorString();
    for (Class<?> owner = start; owner != null; owner = owner.getSuperclass()) {
      Code found = declared(owner, name, descriptor);
      if (found != null || !has(owner)) {
        return found;
      }
    }
    for (Method method : start.getMethods()) {
      if (method.getName().equals(name)
          && method.getReturnType() == type.returnType()
          && Arrays.equals(method.getParameterTypes(), type.parameterArray())
          && method.isDefault()) {
        return declared(method.getDeclaringClass(), name, descriptor);
      }
    }
    return null;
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
    List<Code> found = new ArrayList<>();
    for (MethodModel method : models(owner)) {
      if (name.test(method.methodName().stringValue())) {
        found.add(code(owner, method));
      }
    }
    return found;
  }

  private List<MethodModel> models(Class<?> owner) {
    Optional<ClassModel> model = model(owner);
    return model.isPresent() ? model.get().methods() : List.of();
  }

  private Code code(Class<?> owner, MethodModel method) {
    Code code = codes.get(method);
    if (code == null) {
      var source = model(owner).orElseThrow().findAttribute(Attributes.sourceFile());
      String file = source.isPresent() ? source.get().sourceFile().stringValue() : owner.getName();
      code = new Code(owner, method, file);
      codes.put(method, code);
    }
    return code;
  }

  private Optional<ClassModel> model(Class<?> type) {
    return models.computeIfAbsent(type, ClassFiles::parse);
  }

  /** The JDK's class loader would first search each of its modules for a class that is in none. */
  private static @Nullable InputStream open(Class<?> type, String resource) throws IOException {
    ClassLoader loader = type.getClassLoader();
    CodeSource source = type.getProtectionDomain().getCodeSource();
    URL location = source == null ? null : source.getLocation();
    if (location != null
        && location.getProtocol().equals("file")
        && !type.getModule().isNamed()
        && loader != null
        && loader.equals(ClassLoader.getSystemClassLoader())
        && Origin.isJdk(loader.getClass())) {
      try {
        File root = new File(location.toURI());
        if (root.isDirectory()) {
          return new FileInputStream(new File(root, resource));
        }
        try (JarFile jar = new JarFile(root, false, ZipFile.OPEN_READ, JarFile.runtimeVersion())) {
          ZipEntry entry = jar.getEntry(resource.substring(1));
          if (entry != null) {
            return new ByteArrayInputStream(jar.getInputStream(entry).readAllBytes());
          }
        }
      } catch (IOException | URISyntaxException | IllegalArgumentException _) {
        // The class loader has the last word.
      }
    }
    return type.getResourceAsStream(resource);
  }

  private static Optional<ClassModel> parse(Class<?> type) {
    try {
      SoftReference<byte[]> kept = BYTES.get(type).get();
      byte[] bytes = kept == null ? null : kept.get();
      if (bytes == null) {
        String resource = "/" + type.getName().replace('.', '/') + ".class";
        try (InputStream in = open(type, resource)) {
          if (in == null) {
            return Optional.empty();
          }
          bytes = in.readAllBytes();
        }
        BYTES.get(type).set(new SoftReference<>(bytes));
      }
      return Optional.of(ClassFile.of().parse(bytes));
    } catch (IOException | IllegalArgumentException unreadable) {
      return Optional.empty();
    }
  }
}
