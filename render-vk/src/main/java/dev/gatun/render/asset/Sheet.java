package dev.gatun.render.asset;

import dev.gatun.render.error.RenderError;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The frames of a 2D image, and how they are drawn. All are packed into an atlas when uploaded.
 *
 * {@snippet :
 * Image hero = assets.image(Sheet.grid(Picture.read(file), 16, 16).nearest().withPixelsPerUnit(16));
 * world.spawn(new Position(0, 0, 0), hero.withFrame(3));
 * }
 *
 * @param smooth whether texels are filtered, with mipmaps; false keeps pixel art crisp
 * @param pixelsPerUnit how many pixels of a frame make one unit of the world
 */
public record Sheet(List<Region> frames, boolean smooth, float pixelsPerUnit) {
  /** The most pixels that a frame may have on a side. */
  public static final int MAX_SIDE = 8192;

  /** The most frames that a sheet may have. */
  public static final int MAX_FRAMES = 65_536;

  /** A rectangle of a picture, whose top left corner is the origin. */
  public record Region(Picture picture, int x, int y, int width, int height) {
    /** Checks that it lies inside the picture. */
    public Region {
      if (x < 0
          || y < 0
          || width < 1
          || height < 1
          || width > picture.width() - x
          || height > picture.height() - y) {
        throw RenderError.BAD_RENDER_ARGUMENT.exception(
            "A frame of %sx%s pixels at (%s, %s) does not lie inside its picture of %sx%s."
                .formatted(width, height, x, y, picture.width(), picture.height()));
      }
    }

    /** Returns all of a picture. */
    public static Region of(Picture picture) {
      return new Region(picture, 0, 0, picture.width(), picture.height());
    }
  }

  /** Copies the list, and checks the limits. */
  public Sheet {
    frames = List.copyOf(frames);
    requireCount(frames.size());
    for (Region frame : frames) {
      if (Math.max(frame.width, frame.height) > MAX_SIDE) {
        throw RenderError.RENDER_LIMIT.exception(
            "A frame has %sx%s pixels, and may have %s a side. Cut it into tiles with Sheet.grid."
                .formatted(frame.width, frame.height, MAX_SIDE));
      }
    }
    if (!(pixelsPerUnit > 0 && Float.isFinite(pixelsPerUnit))) {
      throw RenderError.BAD_RENDER_ARGUMENT.exception(
          "A sheet cannot have %s pixels to a unit. Make it positive and finite."
              .formatted(pixelsPerUnit));
    }
  }

  /** Returns a smooth sheet with a frame for each picture, at one pixel a unit. */
  public static Sheet of(Picture... pictures) {
    return of(Arrays.stream(pictures).map(Region::of).toList());
  }

  /** Returns a smooth sheet of these frames, which may differ in size, at one pixel a unit. */
  public static Sheet of(List<Region> frames) {
    return new Sheet(frames, true, 1);
  }

  /** Reads a PNG or JPEG file for each frame, or throws {@link RenderError#BAD_PICTURE}. */
  public static Sheet read(Path... files) {
    return of(Arrays.stream(files).map(Picture::read).toArray(Picture[]::new));
  }

  /** Cuts a picture into equal frames, which are numbered by rows from the top left. */
  public static Sheet grid(Picture picture, int frameWidth, int frameHeight) {
    return grid(picture, frameWidth, frameHeight, 0, 0);
  }

  /**
   * Cuts a picture that has {@code margin} pixels before its frames and {@code spacing} between.
   */
  public static Sheet grid(
      Picture picture, int frameWidth, int frameHeight, int margin, int spacing) {
    int columns = fitting(picture.width(), frameWidth, margin, spacing);
    int rows = fitting(picture.height(), frameHeight, margin, spacing);
    if (columns == 0 || rows == 0) {
      throw RenderError.BAD_RENDER_ARGUMENT.exception(
          "A picture of %sx%s pixels does not divide into frames of %sx%s, with a margin of %s and a spacing of %s. Check these, or list the regions."
              .formatted(
                  picture.width(), picture.height(), frameWidth, frameHeight, margin, spacing));
    }
    requireCount(columns * rows);
    return of(
        IntStream.range(0, columns * rows)
            .mapToObj(i ->
                new Region(
                    picture,
                    margin + i % columns * (frameWidth + spacing),
                    margin + i / columns * (frameHeight + spacing),
                    frameWidth,
                    frameHeight))
            .toList());
  }

  /** Returns how many frames fill a side, or 0 if more than a margin and a spacing is left over. */
  private static int fitting(int side, long frame, long margin, long spacing) {
    long room = side - margin + spacing;
    boolean fills =
        frame > 0
            && margin >= 0
            && spacing >= 0
            && room > 0
            && room % (frame + spacing) <= margin + spacing;
    return fills ? (int) (room / (frame + spacing)) : 0;
  }

  private static void requireCount(int count) {
    if (count < 1 || count > MAX_FRAMES) {
      throw (count < 1 ? RenderError.BAD_RENDER_ARGUMENT : RenderError.RENDER_LIMIT)
          .exception("A sheet has %s frames. Give it 1 to %s.".formatted(count, MAX_FRAMES));
    }
  }

  /** Returns this sheet without filtering: each pixel shows one texel. */
  public Sheet nearest() {
    return new Sheet(frames, false, pixelsPerUnit);
  }

  /** Returns this sheet at another size in the world. */
  public Sheet withPixelsPerUnit(float pixels) {
    return new Sheet(frames, smooth, pixels);
  }
}
