package dev.gatun.demo.arena;

import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Sheet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** All that can be seen. The world holds looks and no ids of images, so it needs no renderer. */
enum Look {
  WIZARD(4, FigureArt::wizard),
  SLIME(4, FigureArt::slime),
  BAT(4, FigureArt::bat),
  SKELETON(4, FigureArt::skeleton),
  OGRE(4, FigureArt::ogre),
  BOLT(2, FigureArt::bolt),
  PUFF(5, FigureArt::puff),
  STAIN(4, FigureArt::stain),
  SHADOW(16, FigureArt::shadow),
  GRASS(16, SceneryArt::grass),
  PAVING(64, SceneryArt::paving),
  TREE(3, SceneryArt::tree),
  PILLAR(3, SceneryArt::pillar),
  GRAVE(2, SceneryArt::grave),
  BRAZIER(4, SceneryArt::brazier);

  /** The texels in one unit of the world, which is one tile. */
  static final int TEXELS = 16;

  final int frames;

  @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
  private final IntFunction<Canvas> painter;

  Look(int frames, IntFunction<Canvas> painter) {
    this.frames = frames;
    this.painter = painter;
  }

  Sheet paint() {
    Picture[] pictures =
        IntStream.range(0, frames).mapToObj(painter).map(Canvas::toPicture).toArray(Picture[]::new);
    return Sheet.of(pictures).nearest().withPixelsPerUnit(TEXELS);
  }
}
