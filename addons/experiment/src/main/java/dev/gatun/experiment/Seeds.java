package dev.gatun.experiment;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;

/** Derives a run's seed from what the run is. Changing this would change every user's results. */
final class Seeds {
  /** Fifteen digits, which a spreadsheet and JavaScript keep. */
  private static final int BITS = 48;

  private Seeds() {}

  static long ofRun(long base, int replicate, List<Scalar> parameters, List<Object> cells) {
    List<String> settings = new ArrayList<>();
    for (int i = 0; i < cells.size(); i++) {
      settings.add(parameters.get(i).name() + "=" + cells.get(i));
    }
    settings.sort(null);
    return of(base, replicate, settings);
  }

  static long of(long base, int replicate, List<String> words) {
    StringBuilder text = new StringBuilder().append(base).append(' ').append(replicate);
    words.forEach(word -> text.append(' ').append(word.length()).append(':').append(word));
    return ByteBuffer.wrap(DigestUtils.sha256(text.toString())).getLong() >>> (Long.SIZE - BITS);
  }
}
