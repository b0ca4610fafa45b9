package dev.gatun.simd.source;

import java.lang.classfile.TypeKind;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A method that is called once for each row.
 *
 * @param lookup has full privileges in the package of {@code owner}
 * @param arguments one for each parameter, after one for the receiver if there is one
 * @param lookups the arguments that show other entities
 */
public record RowMethod(
    Lookup lookup,
    Class<?> owner,
    String name,
    MethodType type,
    List<Argument> arguments,
    RowAccess rows,
    List<LookupView> lookups) {

  /** Copies the list. */
  public RowMethod {
    arguments = List.copyOf(arguments);
    lookups = List.copyOf(lookups);
  }

  /** Describes a method that looks nothing up. */
  public RowMethod(
      Lookup lookup,
      Class<?> owner,
      String name,
      MethodType type,
      List<Argument> arguments,
      RowAccess rows) {
    this(lookup, owner, name, type, arguments, rows, List.of());
  }

  /** Returns whether the first argument is the receiver. */
  public boolean hasReceiver() {
    return arguments.size() > type.parameterCount();
  }

  /** Returns, for each local variable that the arguments arrive in, the place of its argument. */
  public List<Integer> argumentsByLocal() {
    List<Integer> places = new ArrayList<>();
    List<Class<?>> types = argumentTypes();
    for (int i = 0; i < types.size(); i++) {
      places.addAll(Collections.nCopies(TypeKind.from(types.get(i)).slotSize(), i));
    }
    return places;
  }

  /** Returns the declared type of each argument. */
  public List<Class<?>> argumentTypes() {
    return (hasReceiver() ? type.insertParameterTypes(0, owner) : type).parameterList();
  }
}
