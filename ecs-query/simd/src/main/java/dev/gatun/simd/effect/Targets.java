package dev.gatun.simd.effect;

import dev.gatun.simd.bytecode.ClassFiles;
import dev.gatun.simd.bytecode.ClassIndex;
import dev.gatun.simd.bytecode.Code;
import dev.gatun.simd.bytecode.Origin;
import dev.gatun.simd.effect.Referent.Fresh;
import dev.gatun.simd.effect.Referent.Shape;
import dev.gatun.simd.effect.Referent.Shared;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the code that a call may run. */
final class Targets {
  /** A method of {@code owner}. It has no code if it is the platform's, abstract or native. */
  record Target(Class<?> owner, @Nullable Code code) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Target target
          && owner == target.owner
          && Objects.equals(code, target.code);
    }

    @Override
    public int hashCode() {
      return 31 * owner.hashCode() + Objects.hashCode(code);
    }
  }

  /** A class may have hundreds of systems, so what it creates is found once. */
  private static final ClassValue<Set<Shape>> MADE_NEARBY =
      new ClassValue<>() {
        @Override
        protected Set<Shape> computeValue(Class<?> user) {
          return madeNearby(user);
        }
      };

  private final Class<?> user;
  private final ClassFiles classes;
  private final Predicate<Class<?>> isView;
  private final Map<Class<?>, Origin> origins = new HashMap<>();
  private final Map<Class<?>, Set<Class<?>>> subclasses = new HashMap<>();

  Targets(Class<?> user, ClassFiles classes, Predicate<Class<?>> isView) {
    this.isView = isView;
    this.user = user;
    this.classes = classes;
  }

  /** Returns a class, or null if it is missing, as a library's optional dependencies are. */
  static @Nullable Class<?> load(ClassDesc type, Class<?> user) {
    try {
      return ClassFiles.resolve(type, user);
    } catch (TypeNotPresentException | LinkageError missing) {
      return null;
    }
  }

  static MethodTypeDesc typeOf(Method method) {
    return MethodType.methodType(method.getReturnType(), method.getParameterTypes())
        .describeConstable()
        .orElseThrow();
  }

  Origin origin(Class<?> type) {
    return origins.computeIfAbsent(type, _ -> Origin.of(type, user));
  }

  /**
   * Returns a call's receivers. A function of no known class may also be any lambda among its
   * type's implementations, or else any of its interface that the system's class creates.
   */
  Set<Referent> withLambdas(Call call) {
    Class<?> owner = call.owner();
    if (!owner.isInterface()
        || !(isFollowed(owner) || owner.isAnnotationPresent(FunctionalInterface.class))) {
      return call.receiver();
    }
    Set<Referent> all = call.receiver();
    for (Referent receiver : call.receiver()) {
      Implementations known = implementations(receiver, call);
      if (known != null) {
        Shared holder =
            receiver instanceof Shared shared
                ? shared
                : new Shared(new Root.Nested(owner), List.of(), Shape.ANY);
        for (Lambda lambda : known.lambdas()) {
          all = Referent.union(all, Set.of(holder.leadingTo(Shape.of(lambda))));
        }
      } else if (receiver instanceof Shared shared && !shared.shape().exact()) {
        for (Shape made : MADE_NEARBY.get(user)) {
          if (made.lambda() != null && owner.isAssignableFrom(made.type())) {
            all = Referent.union(all, Set.of(shared.leadingTo(made)));
          }
        }
      }
    }
    return all;
  }

  /**
   * Returns all that a receiver may be, or null if that is not known. Finding out reads a whole
   * jar, so it is done only for a method of the program that is given a view.
   */
  private @Nullable Implementations implementations(Referent receiver, Call call) {
    Class<?> type = typeOf(receiver, call);
    if (receiver.shape().exact()
        || Modifier.isFinal(type.getModifiers())
        || type.isSealed()
        || type.isArray()
        || origin(type) != Origin.USER) {
      return null;
    }
    return givesViews(call) ? Implementations.of(type).orElse(null) : null;
  }

  /** Returns whether an argument may be a view, or a new object that holds one. */
  private boolean givesViews(Call call) {
    Set<Referent> reached = new HashSet<>();
    Deque<Referent> open = new ArrayDeque<>();
    call.arguments().forEach(open::addAll);
    while (!open.isEmpty()) {
      Referent object = open.remove();
      if (object instanceof Fresh holder && reached.add(holder)) {
        holder.contents().forEach(field -> open.addAll(field.read(call.caller())));
      } else if (object.equals(Heap.ANY_ARGUMENT)
          || (object instanceof Shared shared
              && shared.root() instanceof Root.Supplied(Class<?> supplied)
              && hasViews(supplied))) {
        return true;
      }
    }
    return false;
  }

  /** Recognizes views, queries' records, and the engine's rows, chunks and queries. */
  private boolean hasViews(Class<?> type) {
    return isView.test(type)
        || type.getPackageName().equals("dev.gatun.query")
        || Stream.of(type.getAnnotations())
            .anyMatch(mark -> mark.annotationType().getSimpleName().equals("QueryRow"));
  }

  private static Class<?> typeOf(Referent receiver, Call call) {
    Class<?> known = receiver.shape().type();
    return call.owner().isAssignableFrom(known) ? known : call.owner();
  }

  /** Returns the objects and lambdas that the system's class, and the one around it, create. */
  private static Set<Shape> madeNearby(Class<?> user) {
    Set<Shape> nearby = new LinkedHashSet<>();
    for (Class<?> maker : new LinkedHashSet<>(List.of(user, user.getNestHost()))) {
      for (Code code : new ClassFiles().declared(maker, _ -> true)) {
        for (int at = 0; at < code.size(); at++) {
          nearby.add(Fields.madeBy(code, at, Shape.ANY));
        }
      }
    }
    return nearby;
  }

  /** Returns the methods that a virtual call may run for one receiver. */
  Collection<Target> dispatch(Referent receiver, Call call) {
    Target named = resolve(call.owner(), call);
    Code code = named.code();
    if (code != null && (code.has(AccessFlag.PRIVATE) || code.has(AccessFlag.FINAL))) {
      return List.of(named);
    }
    Implementations known = implementations(receiver, call);
    if (known != null) {
      return known.classes().stream().map(type -> resolve(type, call)).distinct().toList();
    }
    Class<?> type = typeOf(receiver, call);
    Set<Class<?>> possible = new LinkedHashSet<>(List.of(type));
    boolean open = receiver instanceof Shared || JdkTypes.isOfProgram(type);
    if (!receiver.shape().exact() && open && type != Object.class) {
      possible.addAll(subclassesOf(type));
    }
    Set<Target> found = new LinkedHashSet<>();
    for (Class<?> candidate : possible) {
      // Any other abstract type stands for the subclasses that were not found.
      if (!isFollowed(candidate)
          || !candidate.isSealed()
          || !Modifier.isAbstract(candidate.getModifiers())) {
        found.add(resolve(candidate, call));
      }
    }
    return found;
  }

  /** Returns the method that a class has for a call. */
  Target resolve(Class<?> type, Call call) {
    List<Class<?>> interfaces = new ArrayList<>();
    Class<?> owner = type;
    for (; owner != null && isFollowed(owner); owner = owner.getSuperclass()) {
      Code code = classes.declared(owner, call.name(), call.type().descriptorString());
      if (code != null) {
        return new Target(owner, code.size() == 0 ? null : code);
      }
      interfaces.addAll(List.of(owner.getInterfaces()));
    }
    Code inherited = null;
    for (int i = 0; i < interfaces.size(); i++) {
      Class<?> face = interfaces.get(i);
      if (isFollowed(face)) {
        Code code = classes.declared(face, call.name(), call.type().descriptorString());
        if (code != null
            && code.size() > 0
            && (inherited == null || inherited.owner().isAssignableFrom(face))) {
          inherited = code;
        }
        interfaces.addAll(List.of(face.getInterfaces()));
      }
    }
    if (inherited != null) {
      return new Target(inherited.owner(), inherited);
    }
    return new Target(owner == null || owner == Object.class ? type : owner, null);
  }

  private boolean isFollowed(Class<?> type) {
    return !type.isArray() && origin(type) != Origin.PLATFORM;
  }

  /**
   * Returns the subclasses that can be found without a search of the class path: those that a
   * sealed type permits, those that are nested beside the type or the system, and those that the
   * system's class creates.
   */
  private Set<Class<?>> subclassesOf(Class<?> type) {
    if (Modifier.isFinal(type.getModifiers())) {
      return Set.of();
    }
    return subclasses.computeIfAbsent(type, _ -> searchSubclasses(type));
  }

  private Set<Class<?>> searchSubclasses(Class<?> type) {
    List<Class<?>> near = new ArrayList<>(List.of(user.getNestMembers()));
    if (isFollowed(type)) {
      near.addAll(List.of(type.getNestMembers()));
      near.add(type);
      near.addAll(declaredIn(type));
      MADE_NEARBY.get(user).forEach(made -> near.add(made.type()));
      near.add(ClassFiles.jomlClassOf(type));
    }
    Set<Class<?>> found = new LinkedHashSet<>();
    for (int i = 0; i < near.size(); i++) {
      Class<?> candidate = near.get(i);
      if (type.isAssignableFrom(candidate) && found.add(candidate) && candidate.isSealed()) {
        near.addAll(List.of(candidate.getPermittedSubclasses()));
      }
    }
    return found;
  }

  /** Class files from before Java 11 list no nest, and so only this finds their nested classes. */
  private static List<Class<?>> declaredIn(Class<?> type) {
    try {
      return List.of(type.getDeclaredClasses());
    } catch (LinkageError missing) {
      return List.of();
    }
  }

  /**
   * All that an object of one of the program's types may be, as far as its jar or folder shows.
   *
   * @param classes none is abstract
   */
  private record Implementations(Set<Class<?>> classes, Set<Lambda> lambdas) {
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
}
