package dev.gatun.internal.schedule.model;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What is worked out once in a JVM for each method, and goes when its class does. A value must not
 * refer to a world or to a receiver.
 *
 * @param <V> what is kept
 */
final class MethodCache<V> extends ClassValue<Map<Method, V>> {
  @Override
  protected Map<Method, V> computeValue(Class<?> owner) {
    return new ConcurrentHashMap<>();
  }
}
