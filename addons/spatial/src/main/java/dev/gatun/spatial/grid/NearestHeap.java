package dev.gatun.spatial.grid;

/** Finds the nearest few entries, through a heap whose top is the worst one so far. */
final class NearestHeap {
  private int[] entries = new int[16];
  private double[] distances = new double[16];
  private int size;

  /** Widens the walk until it covers the worst entry found. Returns the number found. */
  int find(CellIndex index, CellWalk walk, int count, double maxDistance, long except) {
    int wanted = Math.min(count, index.size());
    if (wanted == 0) {
      return 0;
    }
    if (wanted > entries.length) {
      entries = new int[Math.max(wanted, entries.length + entries.length / 2)];
      distances = new double[entries.length];
    }
    double limit = maxDistance * maxDistance;
    double radius = Math.min(maxDistance, index.spec.cellSize() / 2);
    while (true) {
      walk.start(index, radius);
      limit = collect(index, walk, wanted, limit, except);
      double needed = size == wanted ? Math.min(maxDistance, Math.sqrt(limit)) : maxDistance;
      if (walk.runs.isEverything() || radius >= needed) {
        break;
      }
      radius = size == wanted ? needed : Math.min(needed, 2 * radius);
    }
    for (int end = size - 1; end > 0; end--) {
      swap(0, end);
      sink(index, end);
    }
    return size;
  }

  /** Returns an entry that was found, nearest first. */
  int entry(int rank) {
    return entries[rank];
  }

  /** Returns the squared distance past which nothing can be among the nearest. */
  private double collect(CellIndex index, CellWalk walk, int wanted, double limit, long except) {
    size = 0;
    int found;
    while ((found = walk.fill(index, limit)) > 0) {
      for (int place = 0; place < found; place++) {
        int entry = walk.entry(place);
        double distance = walk.distanceSquared(index, entry);
        if (distance <= limit && index.entity(entry) != except) {
          offer(index, entry, distance, wanted);
          limit = size == wanted ? distances[0] : limit;
        }
      }
    }
    return limit;
  }

  private void offer(CellIndex index, int entry, double distance, int wanted) {
    if (size < wanted) {
      int at = size++;
      entries[at] = entry;
      distances[at] = distance;
      for (; at > 0 && isWorse(index, at, (at - 1) / 2); at = (at - 1) / 2) {
        swap(at, (at - 1) / 2);
      }
    } else if (distance < distances[0] || index.entity(entry) < index.entity(entries[0])) {
      entries[0] = entry;
      distances[0] = distance;
      sink(index, size);
    }
  }

  private void sink(CellIndex index, int end) {
    int at = 0;
    while (at < end / 2) {
      int child = 2 * at + 1;
      if (child + 1 < end && isWorse(index, child + 1, child)) {
        child++;
      }
      if (!isWorse(index, child, at)) {
        return;
      }
      swap(at, child);
      at = child;
    }
  }

  private boolean isWorse(CellIndex index, int a, int b) {
    return distances[a] == distances[b]
        ? index.entity(entries[a]) > index.entity(entries[b])
        : distances[a] > distances[b];
  }

  private void swap(int a, int b) {
    int entry = entries[a];
    entries[a] = entries[b];
    entries[b] = entry;
    double distance = distances[a];
    distances[a] = distances[b];
    distances[b] = distance;
  }
}
