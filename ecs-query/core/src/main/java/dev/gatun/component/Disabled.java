package dev.gatun.component;

/** The tag of an entity that queries and systems skip, unless they name this tag. */
@Component
public record Disabled() {}
