package dev.gatun.component;

/** The tag of a template for other entities. Queries and systems skip it, unless they name it. */
@Component
public record Prefab() {}
