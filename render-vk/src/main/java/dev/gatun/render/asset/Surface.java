package dev.gatun.render.asset;

import java.util.EnumMap;
import java.util.Map;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.joml.Vector4f;
import org.joml.Vector4fc;

/**
 * A metallic-roughness material, as glTF 2.0 defines it. Colours are linear.
 *
 * <p>An entity's colour multiplies {@code baseColor}.
 *
 * @param cutoff the alpha below which a {@link Alpha#MASK} surface, or a billboard, has holes
 * @param unlit whether the base colour shows as it is, whatever the lights
 */
public record Surface(
    Vector4fc baseColor,
    float metallic,
    float roughness,
    Vector3fc emissive,
    float normalScale,
    float occlusionStrength,
    Alpha alpha,
    float cutoff,
    boolean doubleSided,
    boolean unlit,
    Map<Channel, Texture> textures) {

  /** White, matte and opaque. */
  public static final Surface DEFAULT = builder().build();

  /** What alpha does. */
  public enum Alpha {
    /** Nothing. */
    OPAQUE,
    /** Makes holes where it is below the cutoff. */
    MASK,
    /** Lets what is behind show through. */
    BLEND
  }

  /** What a texture is for. Base colour and emissive maps hold sRGB; the others are linear. */
  public enum Channel {
    /** Colour and alpha. */
    BASE_COLOR,
    /** Roughness in green, and metalness in blue. */
    METALLIC_ROUGHNESS,
    /** Normals in tangent space. */
    NORMAL,
    /** The share of ambient light, in red. */
    OCCLUSION,
    /** Light that the surface gives off. */
    EMISSIVE
  }

  /** Copies the vectors and the map. */
  public Surface {
    baseColor = new Vector4f(baseColor);
    emissive = new Vector3f(emissive);
    textures = Map.copyOf(textures);
  }

  /** Starts from a white, matte and opaque surface. */
  public static Builder builder() {
    return new Builder();
  }

  /** Collects the values of a surface. */
  public static final class Builder {
    private final Vector4f baseColor = new Vector4f(1);
    private final Vector3f emissive = new Vector3f();
    private final Map<Channel, Texture> textures = new EnumMap<>(Channel.class);
    private float metallic;
    private float roughness = 0.8f;
    private float normalScale = 1;
    private float occlusionStrength = 1;
    private Alpha alpha = Alpha.OPAQUE;
    private float cutoff = 0.5f;
    private boolean doubleSided;
    private boolean unlit;

    private Builder() {}

    /** Sets the linear base colour. */
    public Builder baseColor(float red, float green, float blue, float opacity) {
      baseColor.set(red, green, blue, opacity);
      return this;
    }

    /** Sets the metalness, from 0 to 1. */
    public Builder metallic(float value) {
      metallic = value;
      return this;
    }

    /** Sets the roughness, from 0 to 1. */
    public Builder roughness(float value) {
      roughness = value;
      return this;
    }

    /** Sets the light that the surface gives off; it may exceed 1. */
    public Builder emissive(float red, float green, float blue) {
      emissive.set(red, green, blue);
      return this;
    }

    /** Scales the effect of the normal map. */
    public Builder normalScale(float value) {
      normalScale = value;
      return this;
    }

    /** Scales the effect of the occlusion map, from 0 to 1. */
    public Builder occlusionStrength(float value) {
      occlusionStrength = value;
      return this;
    }

    /** Sets what alpha does. */
    public Builder alpha(Alpha value) {
      alpha = value;
      return this;
    }

    /** Sets the alpha below which a masked surface has holes. */
    public Builder cutoff(float value) {
      cutoff = value;
      return this;
    }

    /** Sets whether back faces are drawn. */
    public Builder doubleSided(boolean value) {
      doubleSided = value;
      return this;
    }

    /** Sets whether lights are ignored. */
    public Builder unlit(boolean value) {
      unlit = value;
      return this;
    }

    /** Sets a texture, which multiplies the channel's factor. */
    public Builder texture(Channel channel, Texture texture) {
      textures.put(channel, texture);
      return this;
    }

    /** Returns the surface. */
    public Surface build() {
      return new Surface(
          baseColor,
          metallic,
          roughness,
          emissive,
          normalScale,
          occlusionStrength,
          alpha,
          cutoff,
          doubleSided,
          unlit,
          textures);
    }
  }
}
