package dev.gatun.render.gltf;

import de.javagl.jgltf.impl.v2.GlTFProperty;
import de.javagl.jgltf.impl.v2.Material;
import de.javagl.jgltf.impl.v2.MaterialPbrMetallicRoughness;
import de.javagl.jgltf.impl.v2.Sampler;
import de.javagl.jgltf.impl.v2.TextureInfo;
import de.javagl.jgltf.model.GltfConstants;
import de.javagl.jgltf.model.Optionals;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.asset.Surface.Channel;
import dev.gatun.render.asset.Texture;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Matrix3x2f;
import org.joml.Vector2f;
import org.jspecify.annotations.Nullable;

/** Turns materials into surfaces, decoding each image once. */
final class Materials {
  private final GltfFile file;
  private final Map<Integer, Picture> pictures = new HashMap<>();

  Materials(GltfFile file) {
    this.file = file;
  }

  Surface read(@Nullable Integer index) {
    Material material =
        index == null ? new Material() : GltfFile.at(file.json().getMaterials(), index, "material");
    var pbr = Optionals.of(material.getPbrMetallicRoughness(), new MaterialPbrMetallicRoughness());
    float[] base = Optionals.of(pbr.getBaseColorFactor(), pbr.defaultBaseColorFactor());
    float[] glow = Optionals.of(material.getEmissiveFactor(), material.defaultEmissiveFactor());
    float strength =
        number(extension(material, "KHR_materials_emissive_strength").get("emissiveStrength"), 1);
    Surface.Builder surface =
        Surface.builder()
            .baseColor(base[0], base[1], base[2], base[3])
            .metallic(number(pbr.getMetallicFactor(), 1))
            .roughness(number(pbr.getRoughnessFactor(), 1))
            .emissive(glow[0] * strength, glow[1] * strength, glow[2] * strength)
            .alpha(Surface.Alpha.valueOf(Optionals.of(material.getAlphaMode(), "OPAQUE")))
            .cutoff(number(material.getAlphaCutoff(), 0.5f))
            .doubleSided(Optionals.of(material.isDoubleSided(), false))
            .unlit(Optionals.of(material.getExtensions()).containsKey("KHR_materials_unlit"));
    if (material.getNormalTexture() != null) {
      surface.normalScale(number(material.getNormalTexture().getScale(), 1));
    }
    if (material.getOcclusionTexture() != null) {
      surface.occlusionStrength(number(material.getOcclusionTexture().getStrength(), 1));
    }
    add(surface, Channel.BASE_COLOR, pbr.getBaseColorTexture());
    add(surface, Channel.METALLIC_ROUGHNESS, pbr.getMetallicRoughnessTexture());
    add(surface, Channel.NORMAL, material.getNormalTexture());
    add(surface, Channel.OCCLUSION, material.getOcclusionTexture());
    add(surface, Channel.EMISSIVE, material.getEmissiveTexture());
    return surface.build();
  }

  private void add(Surface.Builder surface, Channel channel, @Nullable TextureInfo info) {
    if (info == null) {
      return;
    }
    var texture = GltfFile.at(file.json().getTextures(), info.getIndex(), "texture");
    if (texture.getSource() == null) {
      return;
    }
    Sampler sampler =
        texture.getSampler() == null
            ? new Sampler()
            : GltfFile.at(file.json().getSamplers(), texture.getSampler(), "sampler");
    Map<?, ?> placing = extension(info, "KHR_texture_transform");
    // The rotation is counter-clockwise on the image, whose v axis points down.
    Matrix3x2f transform =
        new Matrix3x2f()
            .translate(pair(placing.get("offset"), 0))
            .rotate(-number(placing.get("rotation"), 0))
            .scale(pair(placing.get("scale"), 1));
    boolean smooth = !Objects.equals(sampler.getMagFilter(), GltfConstants.GL_NEAREST);
    int minFilter =
        Optionals.of(
            sampler.getMinFilter(),
            smooth
                ? GltfConstants.GL_LINEAR_MIPMAP_LINEAR
                : GltfConstants.GL_NEAREST_MIPMAP_NEAREST);
    surface.texture(
        channel,
        new Texture(
            pictures.computeIfAbsent(texture.getSource(), this::decode),
            (int) number(placing.get("texCoord"), number(info.getTexCoord(), 0)),
            transform,
            wrap(sampler.getWrapS()),
            wrap(sampler.getWrapT()),
            smooth,
            minFilter == GltfConstants.GL_LINEAR
                || minFilter == GltfConstants.GL_LINEAR_MIPMAP_NEAREST
                || minFilter == GltfConstants.GL_LINEAR_MIPMAP_LINEAR,
            mipmaps(minFilter)));
  }

  private static Texture.Mipmaps mipmaps(int minFilter) {
    return switch (minFilter) {
      case GltfConstants.GL_NEAREST, GltfConstants.GL_LINEAR -> Texture.Mipmaps.NONE;
      case GltfConstants.GL_NEAREST_MIPMAP_NEAREST, GltfConstants.GL_LINEAR_MIPMAP_NEAREST ->
          Texture.Mipmaps.NEAREST;
      default -> Texture.Mipmaps.LINEAR;
    };
  }

  private Picture decode(int index) {
    var image = GltfFile.at(file.data().getImageModels(), index, "image");
    String uri = image.getUri();
    boolean named = uri != null && !uri.startsWith("data:");
    return Picture.decode(image.getImageData(), "Image " + (named ? uri : index));
  }

  private static Texture.Wrap wrap(@Nullable Integer mode) {
    return switch (mode == null ? GltfConstants.GL_REPEAT : mode) {
      case GltfConstants.GL_CLAMP_TO_EDGE -> Texture.Wrap.CLAMP;
      case GltfConstants.GL_MIRRORED_REPEAT -> Texture.Wrap.MIRROR;
      default -> Texture.Wrap.REPEAT;
    };
  }

  private static Map<?, ?> extension(GlTFProperty owner, String name) {
    return Optionals.of(owner.getExtensions()).get(name) instanceof Map<?, ?> values
        ? values
        : Map.of();
  }

  private static float number(@Nullable Object value, float otherwise) {
    return value instanceof Number number ? number.floatValue() : otherwise;
  }

  private static Vector2f pair(@Nullable Object value, float otherwise) {
    return value instanceof List<?> list && list.size() == 2
        ? new Vector2f(number(list.get(0), otherwise), number(list.get(1), otherwise))
        : new Vector2f(otherwise);
  }
}
