package dev.gatun.persist.type;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.internal.state.object.Mismatches;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.persist.error.FileError;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Turns the structs of a saved layout into the program's, field by field. */
public final class StructConverter {
  private final ComponentType<?> type;
  private final Struct saved;
  private final Struct present;
  private final ByteBuffer source;
  private final ByteBuffer target;
  private final Struct defaults;
  private final List<Runnable> steps = new ArrayList<>();
  private final @Nullable BiConsumer<Struct, Struct> hook;
  private final Mismatches losses;

  /** A hook, which runs only if the fields differ, answers for all that would be lost. */
  public StructConverter(
      ComponentType<?> from,
      ComponentType<?> to,
      @Nullable BiConsumer<Struct, Struct> hook,
      Mismatches mismatches) {
    this.type = to;
    this.saved = from.newStruct();
    this.present = to.newStruct();
    this.source = saved.memory().asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    this.target = present.memory().asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    this.defaults = Defaults.of(to);
    this.hook = from.layout().equals(to.layout()) ? null : hook;
    this.losses = hook == null ? mismatches : _ -> {};
    Set<Field> dropped = new LinkedHashSet<>(from.layout().fields());
    FieldTree.of(to)
        .pairWith(
            FieldTree.of(from),
            pair -> {
              dropped.remove(pair.saved());
              plan(pair.saved(), pair.present(), pair.declared());
            });
    dropped.forEach(field ->
        losses.lost(
            "%s no longer has %s, so it is dropped. Mark its new name with @FormerName, or read it in a migration."
                .formatted(to.shortName(), field.name())));
  }

  /** Returns the struct for the caller to fill before each {@link #convert}. */
  public Struct saved() {
    return saved;
  }

  /** Returns a struct that the next call overwrites. */
  public Struct convert() {
    present.memory().copyFrom(defaults.memory());
    steps.forEach(Runnable::run);
    if (hook != null) {
      try {
        hook.accept(saved, present);
      } catch (RuntimeException e) {
        throw FileError.MIGRATION_FAILED.exception(
            "The migration of %s threw %s for %s. Let it handle each saved form."
                .formatted(type, e, saved),
            e);
      }
    }
    return present;
  }

  private void plan(Field from, Field to, Class<?> declared) {
    String path = type.shortName() + "." + to.name();
    int length = Math.min(from.length(), to.length());
    boolean sameBits =
        from.type() == to.type()
            || Set.of(from.type(), to.type()).equals(Set.of(FieldType.LONG, FieldType.ENTITY));
    if (!sameBits && !(Scalars.isNumber(from.type()) && Scalars.isNumber(to.type()))) {
      losses.lost(
          "%s changed from %s to %s, so it takes its default. Convert it in a migration."
              .formatted(path, Scalars.nameOf(from.type()), Scalars.nameOf(to.type())));
      return;
    }
    String cut =
        "%s was shortened from %s to %s, which cuts a saved value. Keep its length, or convert it in a migration."
            .formatted(path, from.length(), length);
    if (length < from.length() && to.type() != FieldType.STRING) {
      losses.lost(cut);
    }
    if (to.type() == FieldType.STRING) {
      steps.add(() -> {
        if (!copyText(from, to)) {
          losses.lost(cut);
        }
      });
    } else if (to.type() == FieldType.ENUM && !from.constants().equals(to.constants())) {
      planEnum(from, to, declared, path);
    } else if (sameBits) {
      steps.add(
          () -> target.put(to.offset(), source, from.offset(), length * to.type().byteSize()));
    } else {
      String narrowed =
          "%s was narrowed from %s to %s, which rounds or clamps a saved value. Keep its type, or convert it in a migration."
              .formatted(path, Scalars.nameOf(from.type()), Scalars.nameOf(to.type()));
      steps.add(() -> {
        for (int i = 0; i < length; i++) {
          if (!Scalars.convert(
              from.type(), source, offset(from, i), to.type(), target, offset(to, i))) {
            losses.lost(narrowed);
          }
        }
      });
    }
  }

  private void planEnum(Field from, Field to, Class<?> declared, String path) {
    int[] ordinals =
        from.constants().stream()
            .map(name -> Optional.ofNullable(FieldTree.constant(to, declared, name)))
            .mapToInt(name -> name.map(to.constants()::indexOf).orElse(-1))
            .toArray();
    steps.add(() -> {
      for (int i = 0; i < Math.min(from.length(), to.length()); i++) {
        int ordinal = source.getInt(offset(from, i));
        boolean named = ordinal >= 0 && ordinal < ordinals.length;
        if (named && ordinals[ordinal] >= 0) {
          target.putInt(offset(to, i), ordinals[ordinal]);
        } else {
          losses.lost(
              "%s no longer has the constant %s, so those values take the default. Put it back, or mark its new name with @FormerName."
                  .formatted(path, named ? from.constants().get(ordinal) : "that was saved"));
        }
      }
    });
  }

  /** Cuts only between characters, and returns whether all of the text fitted. */
  private boolean copyText(Field from, Field to) {
    int length = Math.min(from.length(), to.length());
    while (length > 0
        && length < from.length()
        && (source.get(offset(from, length)) & 0xC0) == 0x80) {
      length--;
    }
    present.memory().asSlice(to.offset(), to.length()).fill((byte) 0);
    target.put(to.offset(), source, from.offset(), length);
    return length == from.length() || source.get(offset(from, length)) == 0;
  }

  private static int offset(Field field, int element) {
    return field.offset() + element * field.type().byteSize();
  }
}
