package dev.gatun.persist.format;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.state.Blob;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.state.object.Tree;
import dev.gatun.persist.io.BlockInput;
import dev.gatun.persist.io.BlockOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The binary form of a {@link StateBuffer}. Types are named by their place in the schema. */
final class StateFormat {
  private static final int NULL = 0;
  private static final int TEXT = 1;
  private static final int TREE = 2;
  private static final int TYPE = 3;
  private static final int NO_TYPE = -1;

  private StateFormat() {}

  /** Adds the types that the state names. */
  static void collectTypes(StateBuffer state, Consumer<ComponentType<?>> types) {
    for (state.rewind(); state.hasObjects(); ) {
      if (state.getObject() instanceof ComponentType<?> type) {
        types.accept(type);
      }
    }
    for (int i = 0; i < state.blobCount(); i++) {
      Optional.ofNullable(state.getBlob().type()).ifPresent(types);
    }
  }

  static void write(BlockOutput out, StateBuffer state, Map<String, Integer> places)
      throws IOException {
    out.putText(state.rewind().name());
    out.putInt(state.numberCount());
    for (int i = 0; i < state.numberCount(); i++) {
      out.putLong(state.getLong());
    }
    out.putInt(state.objectCount());
    while (state.hasObjects()) {
      switch (state.getObject()) {
        case null -> out.putByte(NULL);
        case String text -> {
          out.putByte(TEXT);
          out.putText(text);
        }
        case Tree tree -> {
          out.putByte(TREE);
          TreeFormat.write(out, tree.root());
        }
        case ComponentType<?> type -> {
          out.putByte(TYPE);
          out.putInt(requireNonNull(places.get(type.name())));
        }
        case Object other -> throw new AssertionError("Not portable: " + other.getClass());
      }
    }
    out.putInt(state.blobCount());
    for (int i = 0; i < state.blobCount(); i++) {
      Blob blob = state.getBlob();
      ComponentType<?> type = blob.type();
      out.putInt(type == null ? NO_TYPE : requireNonNull(places.get(type.name())));
      out.putLong(blob.count());
      out.put(blob.memory(), 0, blob.byteSize());
    }
  }

  /** Reads what follows the state's name. */
  static void read(BlockInput in, StateBuffer state, List<SavedType> types) throws IOException {
    for (int i = in.getCount("numbers", Long.BYTES); i > 0; i--) {
      state.putLong(in.getLong());
    }
    for (int i = in.getCount("objects", 1); i > 0; i--) {
      state.putObject(
          switch (in.getByte()) {
            case NULL -> null;
            case TEXT -> in.getText();
            case TREE -> TreeFormat.read(in);
            case TYPE -> typeAt(in, types, in.getInt());
            default -> throw in.damaged("an object is of no known kind");
          });
    }
    for (int i = in.getCount("blobs", Integer.BYTES + Long.BYTES); i > 0; i--) {
      int place = in.getInt();
      ComponentType<?> type = place == NO_TYPE ? null : typeAt(in, types, place);
      long count = in.getLong();
      boolean fits =
          type == null
              ? count <= in.remaining()
              : count <= longestQueue(type) && count * type.layout().byteSize() <= in.remaining();
      in.check(count >= 0 && fits, "a blob is longer than the file, or than its queue");
      Blob blob = state.putBlob(type, count);
      in.get(blob.memory(), 0, blob.byteSize());
    }
  }

  private static int longestQueue(ComponentType<?> type) {
    return type.isEvent() && type.hasBacklog() ? type.backlog() : 1 << 30;
  }

  static ComponentType<?> typeAt(BlockInput in, List<SavedType> types, int place) {
    in.check(place >= 0 && place < types.size(), "it uses a type that its schema lacks");
    return types.get(place).standIn();
  }
}
