package dev.gatun.core;

import dev.gatun.query.Query;
import java.util.function.Consumer;

/** Hands on what it is given, as a library's code would. It shows nothing of its action's code. */
record Relay<R>(Consumer<R> action) implements Consumer<R> {
  static <R> void forEach(Query<R> query, Consumer<R> action) {
    query.forEach(row -> action.accept(row));
  }

  @Override
  public void accept(R row) {
    action.accept(row);
  }

  void run(Query<R> query) {
    query.forEach(row -> action.accept(row));
  }

  void runBefore(Query<R> query, Consumer<R> then) {
    query.forEach(action);
    query.forEach(then);
  }
}
