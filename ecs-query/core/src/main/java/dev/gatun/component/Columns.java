package dev.gatun.component;

/**
 * A generated view that gives a component's columns in one chunk, as 64-byte-aligned segments. They
 * may be longer than the chunk's rows, and are read-only unless the view is a {@code Mut}.
 *
 * @param <T> the component
 */
@SuppressWarnings("UnusedTypeParameter")
public interface Columns<T> {}
