package dev.gatun.simd.read;

import static java.lang.invoke.MethodType.methodType;

import dev.gatun.simd.bytecode.CoverageProbes;
import dev.gatun.simd.bytecode.Initializers;
import dev.gatun.simd.bytecode.Origin;
import dev.gatun.simd.fetch.ElementWrites;
import dev.gatun.simd.fetch.SpeculativeReads;
import dev.gatun.simd.flow.Graph;
import dev.gatun.simd.flow.Node;
import dev.gatun.simd.flow.ScalarRead;
import dev.gatun.simd.flow.Type;
import dev.gatun.simd.source.RowMethod;
import java.lang.classfile.TypeKind;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the nodes that read shared objects. */
final class ScalarReads {
  private final Graph graph;
  private final Class<?> user;
  private final List<Lookup> lookups;
  private final Map<Object, ScalarRead> reads = new HashMap<>();
  private final Set<Class<?>> initializing = new HashSet<>();
  private @Nullable Initializers onlyQuiet;

  ScalarReads(RowMethod method, Graph graph) {
    StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .forEach(frame -> {
          if (frame.getMethodName().equals("<clinit>")) {
            initializing.add(frame.getDeclaringClass());
          }
        });
    this.graph = graph;
    user = method.owner();
    lookups = List.of(method.lookup(), method.rows().engine(), MethodHandles.lookup());
  }

  /** Makes it a failure to need a class whose initializer the program could notice. */
  void initializeOnlyQuiet(Initializers initializers) {
    onlyQuiet = initializers;
  }

  private void checkQuiet(Class<?> type) {
    if (onlyQuiet != null && !onlyQuiet.isQuiet(type)) {
      throw SideExit.failure();
    }
  }

  /** Applies the method of {@link SpeculativeReads} that has this name. */
  Node speculate(String name, boolean mutable, Node... inputs) {
    return graph.read(
        reads.computeIfAbsent(name, _ -> new ScalarRead(speculativeRead(name), mutable)), inputs);
  }

  /** Reads an array's element, as it is after so many of the method's writes to arrays. */
  Node element(TypeKind kind, int writesBefore, Node array, Node index) {
    if (kind == TypeKind.REFERENCE) {
      return speculate(accessorOf(kind), true, array, index);
    }
    ScalarRead.Element element = new ScalarRead.Element(typeOf(kind), writesBefore);
    ScalarRead read =
        reads.computeIfAbsent(
            element, _ -> new ScalarRead(speculativeRead(accessorOf(kind)), true, element));
    return graph.read(read, array, index);
  }

  /** Returns the method of {@link ElementWrites} for a kind of array. */
  MethodHandle store(TypeKind kind) {
    return erase(handle(named(ElementWrites.class, accessorOf(kind))));
  }

  static Class<?> typeOf(TypeKind primitive) {
    return Class.forPrimitiveName(primitive.upperBound().displayName());
  }

  private static String accessorOf(TypeKind kind) {
    return kind.name().toLowerCase(Locale.ROOT) + "At";
  }

  private MethodHandle speculativeRead(String name) {
    return erase(handle(named(SpeculativeReads.class, name)));
  }

  /** Finds one of this module's methods, which has no overloads. */
  static Method named(Class<?> owner, String name) {
    return Arrays.stream(owner.getDeclaredMethods())
        .filter(method -> method.getName().equals(name))
        .findFirst()
        .orElseThrow();
  }

  Node isInstance(Node object, Class<?> type) {
    if (object.isConstant()) {
      return graph.bool(!object.is(null) && type.isInstance(object.payload(Object.class)));
    }
    return speculate("isInstance", false, graph.reference(type), object);
  }

  /** Applies a static method that is pure and never throws. */
  Node pure(Method method, Node... inputs) {
    return graph.read(
        reads.computeIfAbsent(method, _ -> new ScalarRead(handle(method), false)), inputs);
  }

  /** Applies a handle that never throws, and whose result no row can change. */
  Node apply(MethodHandle handle, Node... inputs) {
    return graph.read(
        reads.computeIfAbsent(handle, _ -> new ScalarRead(erase(handle), false)), inputs);
  }

  /** Reads a field, or calls a method that only returns one. Another kind of object gives zero. */
  Node get(Member member, boolean mutable, Node... receiver) {
    ScalarRead read = reads.get(member);
    if (read == null) {
      MethodHandle getter = erase(handle(member));
      if (receiver.length > 0) {
        MethodHandle test = speculativeRead("isInstance");
        getter =
            MethodHandles.guardWithTest(
                MethodHandles.insertArguments(test, 0, member.getDeclaringClass()),
                getter,
                MethodHandles.empty(getter.type()));
      }
      read = new ScalarRead(getter, mutable);
      reads.put(member, read);
    }
    return graph.read(read, receiver);
  }

  /** A final field may still be unset if its class's initializer is what builds the schedule. */
  boolean isConstant(Field staticField) {
    return !isMutable(staticField) && !initializing.contains(staticField.getDeclaringClass());
  }

  /** Returns the present value of a static field, or of a static method that stands for one. */
  @Nullable Object constant(Member member) {
    checkQuiet(member.getDeclaringClass());
    MethodHandle getter = handle(member);
    try {
      return getter.invoke();
    } catch (Throwable failedInitializer) {
      throw SideExit.failure();
    }
  }

  /** Runs the initializer that scalar code would run on its way into a class that lanes inline. */
  void initialize(Class<?> type) {
    if (Origin.of(type, user) == Origin.PLATFORM) {
      return;
    }
    checkQuiet(type);
    try {
      Class.forName(type.getName(), true, type.getClassLoader());
    } catch (ClassNotFoundException | Error failedInitializer) {
      throw SideExit.failure();
    }
  }

  /** Returns whether one of the coverage probes of an instrumented class is set. */
  Node probe(Class<?> owner, int element) {
    MethodHandle source = handle(Objects.requireNonNull(CoverageProbes.sourceIn(owner)));
    try {
      // As the bootstrap method of a constant, it has three parameters that it ignores.
      Object probes = source.invokeWithArguments(new Object[source.type().parameterCount()]);
      return graph.isNonZero(
          speculate("byteAt", true, graph.reference(probes), graph.constant(element)));
    } catch (Throwable noRuntime) {
      throw SideExit.failure();
    }
  }

  boolean canReach(Member member) {
    return find(member) != null;
  }

  MethodHandle handle(Member member) {
    MethodHandle handle = find(member);
    if (handle == null) {
      Class<?> owner = member.getDeclaringClass();
      throw new SideExit(
          "uses %s.%s, which %s does not open to it"
              .formatted(owner.getSimpleName(), member.getName(), owner.getModule()));
    }
    return handle;
  }

  private @Nullable MethodHandle find(Member member) {
    Class<?> owner = member.getDeclaringClass();
    // A package that is opened to this module is of use only if its module is read.
    ScalarReads.class.getModule().addReads(owner.getModule());
    MethodHandle handle = find(member, MethodHandles.publicLookup(), null);
    for (int i = 0; handle == null && i < lookups.size(); i++) {
      handle = find(member, lookups.get(i), owner);
    }
    return handle;
  }

  private static @Nullable MethodHandle find(Member member, Lookup from, @Nullable Class<?> into) {
    try {
      Lookup lookup = into == null ? from : MethodHandles.privateLookupIn(into, from);
      return member instanceof Field field
          ? lookup.unreflectGetter(field)
          : lookup.unreflect((Method) member);
    } catch (IllegalAccessException denied) {
      return null;
    }
  }

  static boolean isMutable(Field field) {
    return !Modifier.isFinal(field.getModifiers());
  }

  /** Makes a handle take and return carriers, except that a boolean result stays one. */
  static MethodHandle erase(MethodHandle handle) {
    MethodType type = handle.type();
    Class<?> result = type.returnType();
    MethodType erased =
        methodType(
            result == boolean.class || result == void.class ? result : Type.of(result).carrier(),
            type.parameterList().stream().<Class<?>>map(p -> Type.of(p).carrier()).toList());
    return MethodHandles.explicitCastArguments(handle, erased);
  }
}
