package dev.gatun.demo.arena;

import dev.gatun.demo.arena.Combat.Score;
import dev.gatun.demo.arena.Player.Seat;
import dev.gatun.demo.arena.Wizard.Hero;
import dev.gatun.render.Renderer;
import dev.gatun.render.input.Input;
import dev.gatun.render.view.Overlay;
import dev.gatun.world.World;
import java.util.Locale;

/** The bars, the score and the hints over one frame. Lengths are in pixels of the art. */
final class Hud {
  private static final String HELP =
      "WASD, arrows: move   Left button: fire   Right button: nova   Hold R: rewind   Wheel: zoom   Tab: autopilot";
  private static final int PANEL = 0xE0100C1C;
  private static final int TEXT = 0xFFF0E8D0;
  private static final int GOLD = 0xFFFFD048;
  private static final int BAR = 60;
  private static final int STRIP = 20;

  private final Overlay overlay;
  private final int scale;
  private final float width;
  private final float height;

  Hud(Renderer renderer) {
    overlay = renderer.overlay();
    scale = Math.max(1, Math.min(renderer.view().width() / 640, renderer.view().height() / 360));
    width = (float) renderer.view().width() / scale;
    height = (float) renderer.view().height() / scale;
  }

  void draw(World world, float pastLeft, boolean rewinding) {
    Hero hero = world.query(HeroRef.class).single().get();
    Score score = world.resource(Score.class);
    boolean playing = world.resource(Seat.class).taken;
    overlay.setScale(scale);
    if (rewinding) {
      box(0, 0, width, height, 0x303060E0);
      banner("<< REWINDING");
    } else if (hero.health() == 0) {
      box(0, 0, width, height, 0x40A01020);
      banner("YOU FELL. HOLD R TO UNDO IT");
    } else if (!playing) {
      banner("MOVE OR CLICK TO PLAY");
    }
    if (playing) {
      crosshair(world.resource(Input.class));
    }

    box(0, height - STRIP, width, STRIP, PANEL);
    bar(8, "LIFE", (float) hero.health() / Wizard.HEALTH, 0xFFE84848);
    bar(112, "NOVA", 1 - hero.charge() / Wizard.NOVA_SECONDS, 0xFF58D8FF);
    bar(216, "PAST", pastLeft, 0xFFB080F0);
    String points =
        String.format(Locale.ROOT, "SCORE %,d   BEST %,d", score.points(), score.best());
    text(width - 8 - widthOf(points), height - 14, points, GOLD);

    overlay.setScale(Math.ceilDiv(scale, 2));
    float line = (float) overlay.lineHeight() / scale;
    box(0, height - STRIP - line - 2, width, line + 2, PANEL);
    text(8, height - STRIP - line, HELP, 0xFFA8B0C8);
  }

  private void bar(float x, String label, float share, int argb) {
    text(x, height - 14, label, TEXT);
    box(x + 30, height - 14, BAR + 2, 8, 0xFF383450);
    box(x + 31, height - 13, Math.round(BAR * share), 6, argb);
  }

  private void banner(String words) {
    float left = (width - widthOf(words)) / 2;
    box(left - 6, 8, widthOf(words) + 12, 16, PANEL);
    text(left, 12, words, TEXT);
  }

  private void crosshair(Input input) {
    float x = input.cursorX() / scale;
    float y = input.cursorY() / scale;
    for (int side : new int[] {-6, 3}) {
      box(x + side, y - 0.5f, 3, 1, GOLD);
      box(x - 0.5f, y + side, 1, 3, GOLD);
    }
  }

  private void box(float x, float y, float across, float down, int argb) {
    overlay.rectangle(x * scale, y * scale, across * scale, down * scale, argb);
  }

  private void text(float x, float y, String words, int argb) {
    overlay.text(x * scale, y * scale, words, argb);
  }

  private float widthOf(String words) {
    return overlay.textWidth(words) / scale;
  }
}
