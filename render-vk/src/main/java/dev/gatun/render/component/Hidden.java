package dev.gatun.render.component;

import dev.gatun.component.Component;

/** Keeps an entity out of every layer, and turns a camera or light off. Its children still show. */
@Component
public record Hidden() {}
