package dev.gatun.schedule;

/**
 * Two systems that conflict, and that only the order of adding puts in order.
 *
 * @param first the name of the one that runs first
 * @param second the name of the other
 * @param reason what they conflict over
 */
public record Ambiguity(String first, String second, String reason) {}
