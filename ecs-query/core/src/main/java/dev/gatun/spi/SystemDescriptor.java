package dev.gatun.spi;

import dev.gatun.memory.bits.Internal;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An annotated method, ready to be added to a schedule. The engine reads its access, filters and
 * ordering from the method's parameters and annotations.
 */
public final class SystemDescriptor extends Descriptor {
  private final Method method;
  private final List<String> parameterNames;
  private final Loop loop;
  private final @Nullable Supplier<?> receiver;

  private SystemDescriptor(
      int contract,
      MethodHandles.Lookup lookup,
      Method method,
      List<String> parameterNames,
      Loop loop,
      @Nullable Supplier<?> receiver) {
    super(contract, lookup);
    this.method = method;
    this.parameterNames = List.copyOf(parameterNames);
    this.loop = loop;
    this.receiver = receiver;
  }

  /**
   * Describes the method of {@code owner} with this name and these parameter types.
   *
   * @throws NoSuchMethodError if the method changed after the caller was generated
   */
  public static SystemDescriptor of(
      int contract,
      MethodHandles.Lookup lookup,
      Class<?> owner,
      String name,
      List<Class<?>> parameterTypes,
      List<String> parameterNames,
      Loop loop) {
    try {
      Method method = owner.getDeclaredMethod(name, parameterTypes.toArray(Class<?>[]::new));
      return new SystemDescriptor(contract, lookup, method, parameterNames, loop, null);
    } catch (NoSuchMethodException e) {
      NoSuchMethodError error =
          new NoSuchMethodError(
              "%s.%s changed after its system was generated. Compile it again with the processor."
                  .formatted(owner.getName(), name));
      error.initCause(e);
      throw error;
    }
  }

  /** Returns this instance method with a source of its receiver, which each schedule asks once. */
  public SystemDescriptor withReceiver(Supplier<?> receiver) {
    return new SystemDescriptor(contract(), lookup(), method, parameterNames, loop, receiver);
  }

  /** Returns the user's method. */
  public Method method() {
    return method;
  }

  /**
   * Returns the names of the method's parameters.
   *
   * @hidden
   */
  @Internal
  public List<String> parameterNames() {
    return parameterNames;
  }

  /**
   * Returns the loop that calls the method.
   *
   * @hidden
   */
  @Internal
  public Loop loop() {
    return loop;
  }

  /**
   * Returns the source of an instance method's receiver, if one was given.
   *
   * @hidden
   */
  @Internal
  public @Nullable Supplier<?> receiver() {
    return receiver;
  }

  @Override
  public String toString() {
    return method.getDeclaringClass().getSimpleName() + "." + method.getName();
  }
}
