package dev.gatun.demo.arena;

/** The kinds of monster. */
enum Species {
  SLIME(Look.SLIME, 0.32f, 1.5f, 1, 10, 0x48A048),
  BAT(Look.BAT, 0.28f, 3.0f, 1, 20, 0x8050B0),
  SKELETON(Look.SKELETON, 0.3f, 2.0f, 3, 30, 0xA8A090),
  OGRE(Look.OGRE, 0.55f, 1.7f, 16, 200, 0xB03838);

  final Look look;
  final float radius;
  final float speed;
  final int health;
  final int points;
  final int stain;

  Species(Look look, float radius, float speed, int health, int points, int stain) {
    this.look = look;
    this.radius = radius;
    this.speed = speed;
    this.health = health;
    this.points = points;
    this.stain = stain;
  }
}
