package dev.gatun.component;

import dev.gatun.error.GatunException;
import dev.gatun.memory.Field;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a component's value whose fields are handled by name. It can be passed wherever a
 * component's record can. Not thread-safe.
 *
 * <p>Getters give a {@code Boolean}, a {@code Long} for integers and entities, a {@code Float} or
 * {@code Double}, a {@code String} for text and enum constants, and a list of those for an array.
 * Setters take the same, and any number that the field can hold.
 */
public final class Struct {
  private final ComponentType<?> type;
  private final byte[] bytes;

  Struct(ComponentType<?> type) {
    this.type = type;
    this.bytes = new byte[type.layout().byteSize()];
  }

  /** Returns the component that this is a value of. */
  public ComponentType<?> type() {
    return type;
  }

  /** Returns the value as a C struct, in a heap segment that writes through. */
  public MemorySegment memory() {
    return MemorySegment.ofArray(bytes);
  }

  /** Returns a field's value. */
  public Object get(String field) {
    return fieldNamed(field).read();
  }

  /** Returns an integer or entity field. */
  public long getLong(String field) {
    return fieldNamed(field).readAs(Long.class);
  }

  /** Returns any number field. */
  public double getDouble(String field) {
    return fieldNamed(field).readAs(Number.class).doubleValue();
  }

  /** Returns a boolean field. */
  public boolean getBoolean(String field) {
    return fieldNamed(field).readAs(Boolean.class);
  }

  /** Returns a text field, or the name of an enum field's constant. */
  public String getString(String field) {
    return fieldNamed(field).readAs(String.class);
  }

  /**
   * Sets a field, and returns this struct.
   *
   * @throws GatunException if the value does not fit; the field is then unchanged
   */
  public Struct set(String field, Object value) {
    fieldNamed(field).write(value);
    return this;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Struct that
        && type.name().equals(that.type.name())
        && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", type.shortName() + "[", "]");
    for (Field field : type.layout().fields()) {
      text.add(field.name() + "=" + new StructField(type, field, bytes).format());
    }
    return text.toString();
  }

  private StructField fieldNamed(String name) {
    return new StructField(type, type.layout().field(name), bytes);
  }
}
