package dev.gatun.render.key;

import dev.gatun.render.error.RenderError;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the assets of one kind their keys, and keeps one name from standing for two contents. */
public final class KeyTable {
  /** The least key. Ids below it are positions in the order of upload. */
  public static final int FIRST_KEY = 1 << 24;

  /** An asset that has a key. */
  public record Entry(int key, AssetName name, Digest content) {}

  private final String kind;
  private final Map<Integer, Entry> byKey = new HashMap<>();

  /** Takes the word for these assets in messages. */
  public KeyTable(String kind) {
    this.kind = kind;
  }

  /** Returns the key that a name has, or would get now. */
  public int keyOf(AssetName name) {
    int key =
        FIRST_KEY + (int) Long.remainderUnsigned(name.digest().high(), (1L << 31) - FIRST_KEY);
    for (Entry holder = byKey.get(key);
        holder != null && !holder.name.digest().equals(name.digest());
        holder = byKey.get(key)) {
      key = key == Integer.MAX_VALUE ? FIRST_KEY : key + 1;
    }
    return key;
  }

  /** Returns what has a key, if anything does. */
  public @Nullable Entry find(int key) {
    return byKey.get(key);
  }

  /** Throws if the name stands for other content. */
  public void checkFree(AssetName name, Digest content) {
    Entry holder = byKey.get(keyOf(name));
    if (holder != null && !holder.content.equals(content)) {
      throw RenderError.BAD_RENDER_ARGUMENT.exception(
          "The %s %s was uploaded before with other content. Give each %s a name of its own."
              .formatted(kind, name.label(), kind));
    }
  }

  /** Returns the name's key, which from now on stands for this content. */
  public int add(AssetName name, Digest content) {
    checkFree(name, content);
    int key = keyOf(name);
    byKey.putIfAbsent(key, new Entry(key, name, content));
    return key;
  }
}
