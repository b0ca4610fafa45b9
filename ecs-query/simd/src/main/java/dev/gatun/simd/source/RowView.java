package dev.gatun.simd.source;

import java.util.Map;

/**
 * An object that stands for the current row. Its other methods are read as ordinary code.
 *
 * @param type the class whose methods run
 * @param leaves the methods that touch the row, by name
 * @param parts the views that it holds, by the name of the field or accessor
 * @param sharesFields whether its own primitive fields are the same for all rows
 */
public record RowView(
    Class<?> type, Map<String, Leaf> leaves, Map<String, RowView> parts, boolean sharesFields) {}
