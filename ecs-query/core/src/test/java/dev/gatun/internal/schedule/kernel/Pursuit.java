package dev.gatun.internal.schedule.kernel;

import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.component.Length;
import dev.gatun.component.Transient;
import dev.gatun.error.GatunException;
import dev.gatun.internal.schedule.kernel.Swarm.Mood;
import dev.gatun.memory.Storage;
import dev.gatun.system.Each;
import dev.gatun.system.Previous;
import java.util.ArrayList;
import java.util.List;

/** Systems that read other entities on lanes, in each way that a lookup allows. */
@SuppressWarnings("ArrayRecordComponent")
final class Pursuit {
  /** Both entities live and have all components, unless a test says otherwise. */
  @Component
  record Prey(@EntityId long first, @EntityId long second) {}

  /** Any value at all. */
  @Component
  record Rumour(long entity) {}

  @Component
  record Site(float x, float y, float z) {}

  @Component(storage = Storage.PACKED, tracked = true)
  record Body(float x, float y, float z, float mass) {}

  @Component(storage = Storage.PACKED)
  record Gear(
      byte tiny,
      boolean armed,
      short small,
      char letter,
      Mood mood,
      long large,
      double real,
      @Length(5) int[] slots) {}

  @Component(storage = Storage.SPARSE)
  record Scent(float strength, long since) {}

  @Component
  record Hidden() {}

  @Component(storage = Storage.HEAP)
  record Diary(String text) {}

  @Component
  record Seen(float single, double real, long bits) {}

  /** Entities that all rows look at. */
  @Transient
  static final class Leaders {
    long[] entities = {};
  }

  @Transient
  static final class Notes {
    final List<Float> values = new ArrayList<>();
  }

  private Pursuit() {}

  @Each
  static void split(PreyRef prey, SeenMut seen, SiteLookup site) {
    seen.bits(seen.bits() + 1);
    site.moveTo(prey.first());
    seen.single(site.x() + site.y() * site.z());
  }

  @Each
  static void packed(PreyRef prey, SeenMut seen, BodyLookup a, BodyLookup b) {
    a.moveTo(prey.first());
    seen.single(a.mass());
    b.moveTo(prey.second());
    seen.real((double) (a.x() - b.x()) * b.mass() + a.z());
  }

  @Each
  static void everyWidth(PreyRef prey, SeenMut seen, GearLookup gear) {
    gear.moveTo(prey.second());
    long sum = gear.tiny() + 3L * gear.small() + 5L * gear.letter() + gear.slots(4);
    seen.bits(gear.armed() && gear.mood() == Mood.WILD ? sum : sum ^ gear.large());
    seen.real(gear.real() + gear.slots((int) prey.first() & 3));
  }

  @Each
  static void sparse(PreyRef prey, SeenMut seen, ScentLookup scent) {
    scent.moveTo(prey.first());
    seen.single(scent.strength());
    seen.bits(scent.since());
  }

  @Each
  static void doubtful(
      RumourRef rumour, SeenMut seen, SiteLookup site, ScentLookup scent, HiddenLookup hidden) {
    if (site.tryMoveTo(rumour.entity())) {
      seen.single(site.y());
    }
    seen.real(scent.tryMoveTo(rumour.entity()) ? scent.strength() : -1);
    seen.bits((hidden.has(rumour.entity()) ? 1 : 0) + (site.has(rumour.entity()) ? 2 : 0));
  }

  @Each
  static void seldom(PreyRef prey, SeenMut seen, SiteLookup site) {
    if (prey.second() % 16 == 3) {
      site.moveTo(prey.first());
      seen.single(site.z());
    }
  }

  @Each
  static void either(PreyRef prey, RumourRef rumour, SeenMut seen, SiteLookup site) {
    if (!site.tryMoveTo(rumour.entity())) {
      site.moveTo(prey.first());
    }
    seen.single(site.x());
  }

  @Each
  static void copies(PreyRef prey, SeenMut seen, SiteLookup site, BodyLookup body) {
    SiteRef first = site.view(prey.first());
    site.moveTo(prey.second());
    seen.single(first.x() - site.get().y() + body.get(prey.first()).mass());
  }

  @Each
  static void diffuse(PreyRef prey, SiteMut site, @Previous SiteLookup old) {
    site.x(0.25f * (site.x() + xOf(old, prey.first()) + xOf(old, prey.second())));
  }

  @Each
  static void attract(PreyRef prey, BodyMut body, @Previous BodyLookup old) {
    old.moveTo(prey.first());
    if (old.mass() > body.mass()) {
      body.x(0.5f * (body.x() + old.x()));
      body.z(0.5f * (body.z() + old.y()));
    }
  }

  @Each
  static void trail(PreyRef prey, SeenMut seen, PreyLookup next, SiteLookup site) {
    long at = prey.first();
    site.moveTo(at);
    for (int hops = (int) prey.second() & 31; hops > 0 && site.x() > -40; hops--) {
      next.moveTo(at);
      at = next.second();
      site.moveTo(at);
    }
    seen.single(site.y());
    seen.bits(at);
  }

  @Each
  static void follow(SiteRef own, SeenMut seen, Leaders leaders, SiteLookup site, GearLookup gear) {
    for (long leader : leaders.entities) {
      if (site.tryMoveTo(leader) && site.x() > own.x()) {
        gear.moveTo(leader);
        seen.real(seen.real() + site.y() * gear.real() + gear.letter() + gear.tiny());
      }
    }
  }

  @Each
  static void forgive(RumourRef rumour, SeenMut seen, SiteLookup site) {
    try {
      site.moveTo(rumour.entity());
      seen.single(site.x());
    } catch (GatunException e) {
      seen.bits(-1);
    }
  }

  /** Some rows run as scalar code, between rows that moved the lookup on lanes. */
  @Each
  static void linger(PreyRef prey, SeenMut seen, SiteLookup site, Notes notes) {
    if (seen.bits() % 50 == 49) {
      site.moveTo(prey.second());
      notes.values.add(site.x());
    } else {
      site.moveTo(prey.first());
      seen.single(site.z());
    }
  }

  /** A few rows read what earlier ones have written. */
  @Each
  static void glance(PreyRef prey, SiteMut site, SiteLookup other) {
    other.moveTo(prey.first());
    site.x(site.x() > 45 ? other.x() : site.x() + 1);
  }

  private static float xOf(SiteLookup site, long entity) {
    site.moveTo(entity);
    return site.x();
  }

  /** Systems whose lookups keep them scalar. */
  static final class Grounded {
    private Grounded() {}

    @Each
    static void push(PreyRef prey, BodyLookup.Mut a, BodyLookup.Mut b) {
      a.moveTo(prey.first());
      b.moveTo(prey.second());
      float gap = 0.25f * (b.x() - a.x());
      a.x(a.x() + gap);
      b.x(b.x() - gap);
    }

    @Each
    static void mark(RumourRef rumour, SiteLookup.Mut site, ScentLookup.Mut scent) {
      if (site.tryMoveTo(rumour.entity()) && scent.tryMoveTo(rumour.entity())) {
        site.y(site.y() + 1);
        scent.strength(site.y());
      }
    }

    @Each
    static void confide(PreyRef prey, SiteLookup.Mut site, Notes notes) {
      if (prey.first() % 2 == 0) {
        notes.values.add(0f);
        site.moveTo(prey.second());
        site.x(0);
      }
    }

    @Each
    static void inPlace(PreyRef prey, SiteMut site, SiteLookup other) {
      other.moveTo(prey.first());
      site.x(other.x() + 1);
    }

    @Each
    static void pry(PreyRef prey, SeenMut seen, DiaryLookup diary) {
      seen.bits(diary.tryMoveTo(prey.first()) ? diary.get().text().length() : 0);
    }
  }
}
