package dev.gatun.render;

import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds the assets that entities lack, and warns of them once after each load. */
final class MissingAssets {
  private static final System.Logger LOG = System.getLogger(Assets.class.getName());
  private static final int MOST_LOGGED = 20;

  private final List<AssetIds> kinds;

  /** What a load brought, until a frame checks it. Uploads may come in between. */
  private final Map<AssetIds, Map<Integer, Integer>> unchecked = new LinkedHashMap<>();

  MissingAssets(List<AssetIds> kinds) {
    this.kinds = kinds;
  }

  List<MissingAsset> find() {
    return kinds.stream().flatMap(kind -> kind.missingAmong(kind.countUses()).stream()).toList();
  }

  /** Counts the uses now, because a frame that a system draws may not call the world. */
  void afterLoad() {
    for (AssetIds kind : kinds) {
      Map<Integer, Integer> uses = kind.countUses();
      kind.forgetLabelsBeyond(uses.keySet());
      unchecked.put(kind, uses);
    }
  }

  /** Warns if this is the first frame after a load. With the world at hand, it counts again. */
  void beforeFrame(boolean mayUseWorld) {
    if (unchecked.isEmpty()) {
      return;
    }
    List<MissingAsset> missing =
        mayUseWorld
            ? find()
            : unchecked.entrySet().stream()
                .flatMap(uses -> uses.getKey().missingAmong(uses.getValue()).stream())
                .toList();
    unchecked.clear();
    if (!missing.isEmpty()) {
      LOG.log(
          Level.WARNING,
          "The loaded world lacks assets. Upload them; renderer.assets().missing() lists all %s.%s"
              .formatted(
                  missing.size(),
                  missing.stream()
                      .limit(MOST_LOGGED)
                      .map(asset -> "\n- " + asset)
                      .collect(Collectors.joining())));
    }
  }
}
