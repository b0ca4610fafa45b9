package dev.gatun.render.pass;

/** What an id stands for. Each kind has ids of its own. */
public enum AssetKind {
  MESH,
  MATERIAL,
  IMAGE
}
