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
 */
public record RowMethod(
    Lookup lookup,
    Class<?> owner,
    String name,
    MethodType type,
    List<Argument> arguments,
    RowAccess rows) {

  /** Copies the list. */
  public RowMethod {
    arguments = List.copyOf(arguments);
  }

  /** Returns the arguments that show other entities. */
  public List<LookupView> lookups() {
    return arguments.stream()
        .filter(Argument.Lookup.class::isInstance)
        .map(argument -> ((Argument.Lookup) argument).view())
        .toList();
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
