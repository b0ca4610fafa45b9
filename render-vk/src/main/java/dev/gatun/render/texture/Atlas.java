package dev.gatun.render.texture;

import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Sheet;
import dev.gatun.render.asset.Texture;
import dev.gatun.render.error.RenderError;
import dev.gatun.render.key.Digest;
import dev.gatun.render.vk.BatchedTransfers;
import dev.gatun.render.vk.Device;
import dev.gatun.render.vk.GpuImage;
import dev.gatun.render.vk.ImageUse;
import dev.gatun.render.vk.Owned;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One image with the pictures of all that is sorted, so that a single draw can show them in any
 * order. It is filled shelf by shelf, and doubles as needed. {@code atlas.glsl} has the layout of a
 * picture's levels, and of the regions that this returns as a {@code long}.
 */
public final class Atlas implements Owned {
  /** What the bytes of a picture mean. */
  public enum Encoding {
    /** An sRGB colour, which is multiplied by its alpha. */
    COLOR_WITH_ALPHA,
    COLOR,
    LINEAR
  }

  /** The region of one white texel. */
  public static final long WHITE = 0;

  private static final int FIRST_SIDE = 256;
  private static final int LEAST_HALVED_SIDE = 64;
  private static final int COORDINATE_BITS = 14;

  /** A picture that is longer than {@code halvedPast}, or lacks room, is halved; with 0, never. */
  private record Packing(
      Encoding encoding,
      boolean repeatsAcross,
      boolean repeatsDown,
      boolean mipmapped,
      int halvedPast) {}

  private record Key(Digest picture, Box part, Packing packing) {}

  private record Box(int x, int y, int width, int height) {}

  private final Device device;
  private final BatchedTransfers transfers;
  private final int longestSide;
  private final Map<Key, Box> packed = new HashMap<>();
  // Of each shelf, the part that is taken.
  private final List<Box> shelves = new ArrayList<>();
  private int shelvedHeight;
  private GpuImage image;

  /** Starts small, with the white texel. */
  public Atlas(Device device, BatchedTransfers transfers) {
    this.device = device;
    this.transfers = transfers;
    longestSide =
        Math.min(
            1 << COORDINATE_BITS, Integer.highestOneBit(device.adapter().limits().imageSize()));
    image = create(FIRST_SIDE, FIRST_SIDE);
    try {
      add(Sheet.Region.of(new Picture(1, 1, new byte[] {-1, -1, -1, -1})), false);
    } catch (RuntimeException e) {
      image.close();
      throw e;
    }
  }

  /** Returns the region of a sheet's frame. */
  public long add(Sheet.Region frame, boolean smooth) {
    Box box = packOnce(frame, new Packing(Encoding.COLOR_WITH_ALPHA, false, false, smooth, 0));
    Texture.Wrap clamp = Texture.Wrap.CLAMP;
    return region(
        box, smooth, smooth, smooth ? Texture.Mipmaps.LINEAR : Texture.Mipmaps.NONE, clamp, clamp);
  }

  /**
   * Returns the region of a surface's map. It loses its finest levels while it is longer than
   * {@code side}, or the atlas lacks room.
   */
  public long add(Texture texture, Encoding encoding, int side) {
    Texture.Wrap across = texture.wrapU();
    Texture.Wrap down = texture.wrapV();
    var packing =
        new Packing(
            encoding,
            across == Texture.Wrap.REPEAT,
            down == Texture.Wrap.REPEAT,
            texture.mipmaps() != Texture.Mipmaps.NONE,
            side);
    return region(
        packOnce(Sheet.Region.of(texture.picture()), packing),
        texture.smooth(),
        texture.smoothWhenSmall(),
        texture.mipmaps(),
        across,
        down);
  }

  @SuppressWarnings("EnumOrdinal") // The shader numbers them alike.
  private static long region(
      Box box,
      boolean smooth,
      boolean smoothWhenSmall,
      Texture.Mipmaps mipmaps,
      Texture.Wrap across,
      Texture.Wrap down) {
    long filter = (smooth ? 1 : 0) | (smoothWhenSmall ? 2 : 0) | mipmaps.ordinal() << 2;
    long wrap = across.ordinal() | down.ordinal() << 2;
    return word(box.x, box.y, filter) | word(box.width - 1, box.height - 1, wrap) << Integer.SIZE;
  }

  private static long word(long first, long second, long flags) {
    return first | second << COORDINATE_BITS | flags << (2 * COORDINATE_BITS);
  }

  private Box packOnce(Sheet.Region region, Packing packing) {
    var part = new Box(region.x(), region.y(), region.width(), region.height());
    return packed.computeIfAbsent(
        new Key(Digest.of(region.picture()), part, packing), _ -> pack(region, packing));
  }

  private Box pack(Sheet.Region region, Packing packing) {
    MipLevel level = MipLevel.of(region, packing.encoding);
    int side = packing.halvedPast;
    while (side > 0 && level.side() > side) {
      level = level.halved();
    }
    Box room;
    while ((room = reserve(level, packing.mipmapped)) == null) {
      if (side == 0 || level.side() <= LEAST_HALVED_SIDE) {
        throw RenderError.RENDER_LIMIT.exception(
            "The atlas of images, billboards and blended surfaces has %s pixels a side, and no room for %sx%s more. Use fewer or smaller pictures."
                .formatted(longestSide, level.width, level.height));
      }
      level = level.halved();
    }
    int width = level.width;
    int height = level.height;
    int smaller = packing.mipmapped ? level.smallerLevels() : 0;
    for (int i = 0; i <= smaller; i++) {
      level = i == 0 ? level : level.halved();
      transfers.upload(
          level.bordered(packing.repeatsAcross, packing.repeatsDown),
          image,
          room.x + (i == 0 ? 0 : width + 2),
          room.y + (i == 0 ? 0 : topOf(i, height)),
          level.width + 2,
          level.height + 2);
    }
    return new Box(room.x, room.y, width, height);
  }

  private static int topOf(int level, int height) {
    return height - (height >> (level - 1)) + 3 * (level - 1);
  }

  /**
   * Returns room for a picture with its borders and levels, unless the atlas cannot grow enough.
   */
  private @Nullable Box reserve(MipLevel level, boolean mipmapped) {
    int width = level.width + 2;
    int height = level.height + 2;
    if (mipmapped && level.smallerLevels() > 0) {
      width += Math.max(1, level.width / 2) + 2;
      height = Math.max(height, topOf(level.smallerLevels(), level.height) + 3);
    }
    while (true) {
      GpuImage.Spec size = image.spec();
      boolean hasRoomBelow = width <= size.width() && shelvedHeight + height <= size.height();
      // A much higher shelf is wasted on it, unless the only other way is to grow.
      int highest = hasRoomBelow ? height + height / 4 + 2 : Integer.MAX_VALUE;
      for (int i = shelves.size() - 1; i >= 0; i--) {
        Box taken = shelves.get(i);
        if (taken.height >= height
            && taken.height <= highest
            && taken.width + width <= size.width()) {
          shelves.set(i, new Box(0, taken.y, taken.width + width, taken.height));
          return new Box(taken.width, taken.y, width, height);
        }
      }
      if (hasRoomBelow) {
        shelves.add(new Box(0, shelvedHeight, width, height));
        shelvedHeight += height;
        return shelves.getLast();
      }
      boolean wider =
          width > size.width() || size.width() < size.height() || size.height() == longestSide;
      if (wider && size.width() == longestSide) {
        return null;
      }
      GpuImage larger = create(size.width() * (wider ? 2 : 1), size.height() * (wider ? 1 : 2));
      transfers.move(image, larger);
      image = larger;
    }
  }

  private GpuImage create(int width, int height) {
    int usage =
        VK_IMAGE_USAGE_SAMPLED_BIT
            | VK_IMAGE_USAGE_TRANSFER_SRC_BIT
            | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    return new GpuImage(
        device,
        "atlas",
        new GpuImage.Spec(width, height, VK_FORMAT_R16G16B16A16_SFLOAT, usage, 1, 1));
  }

  /** Returns the image, which can be sampled once the uploads have run. */
  public GpuImage sampled() {
    if (!image.isUsedAs(ImageUse.SAMPLED)) {
      transfers.commands().prepare(image, ImageUse.SAMPLED);
    }
    return image;
  }

  @Override
  public void close() {
    image.close();
  }
}
