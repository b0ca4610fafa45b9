package dev.gatun.internal.access;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;

/** A lookup in each module that has generated code, so that the module need not open anything. */
public final class ModuleLookups {
  /** A descriptor keeps its lookup alive, and a strong one here would keep its class loader. */
  private static final Map<Module, WeakReference<Lookup>> BY_MODULE =
      Collections.synchronizedMap(new WeakHashMap<>());

  private ModuleLookups() {}

  public static void add(Lookup lookup) {
    if (lookup.hasFullPrivilegeAccess()) {
      BY_MODULE.put(lookup.lookupClass().getModule(), new WeakReference<>(lookup));
    }
  }

  /** Returns a lookup inside the class, or the public one if its module has given none. */
  public static Lookup in(Class<?> type) throws IllegalAccessException {
    WeakReference<Lookup> known = BY_MODULE.get(type.getModule());
    Lookup lookup = known == null ? null : known.get();
    return lookup == null
        ? MethodHandles.publicLookup()
        : MethodHandles.privateLookupIn(type, lookup);
  }
}
