/** A Vulkan renderer that draws straight from component memory. */
@SuppressWarnings("requires-automatic") // JglTF's jars have no module descriptors.
module dev.gatun.render {
  requires transitive dev.gatun.spatial;
  requires com.fasterxml.jackson.databind;
  requires jgltf.impl.v2;
  requires jgltf.model;
  requires org.lwjgl.freetype;
  requires org.lwjgl.glfw;
  requires org.lwjgl.harfbuzz;
  requires org.lwjgl.shaderc;
  requires org.lwjgl.stb;
  requires org.lwjgl.vma;
  requires org.lwjgl.vulkan;

  exports dev.gatun.render;
  exports dev.gatun.render.asset;
  exports dev.gatun.render.component;
  exports dev.gatun.render.error;
  exports dev.gatun.render.gltf;
  exports dev.gatun.render.input;
  exports dev.gatun.render.share;
  exports dev.gatun.render.view;
}
