package dev.gatun.render.vk;

/** Something with native state that must be released once, when the GPU no longer uses it. */
public interface Owned extends AutoCloseable {
  @Override
  void close();
}
