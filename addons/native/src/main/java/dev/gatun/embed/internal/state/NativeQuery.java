package dev.gatun.embed.internal.state;

import dev.gatun.embed.error.EmbedError;
import dev.gatun.error.WorldError;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.query.Rows;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a {@code gatun_query} stands for. */
public final class NativeQuery {
  private final Binding binding;
  private final Query<Row> query;
  private final ChunkArray chunks;
  private @Nullable Rows<Row> open;

  public NativeQuery(Binding binding, CTerms terms) {
    if (terms.hasSystemTerms()) {
      throw EmbedError.BAD_CONSTANT.exception(
          "A query has a lookup, resource or event term. Give those only to systems.");
    }
    this.binding = binding;
    this.query =
        binding
            .world()
            .query(Objects.requireNonNullElse(terms.query(), QuerySpec.builder().build()));
    this.chunks = new ChunkArray(terms.columns());
  }

  public Binding binding() {
    return binding;
  }

  public Query<Row> query() {
    return query;
  }

  /** Holds the world until {@link #end}, and returns the address of the chunks. */
  public long begin() {
    if (open != null) {
      throw WorldError.BAD_QUERY.exception(
          "The query has begun already. End it first, or create a second one.");
    }
    open = query.rows();
    try {
      chunks.clear();
      query.forEachChunk(chunks);
      return chunks.show();
    } catch (RuntimeException e) {
      end();
      throw e;
    }
  }

  public int chunkCount() {
    return chunks.count();
  }

  /** Leaves the changes in all but the first chunks for the next run. */
  public void visited(long count) {
    if (open == null) {
      throw WorldError.BAD_QUERY.exception(
          "The query has not begun. Say how far you got before gatun_query_end.");
    }
    binding.engine().visitedOnly(query, chunks.checkVisited(count));
  }

  public void end() {
    Rows<Row> ending = open;
    open = null;
    if (ending != null) {
      ending.close();
    }
  }
}
