package dev.gatun.embed.internal.abi;

import dev.gatun.command.Commands;
import dev.gatun.embed.internal.raw.CBuffer;
import dev.gatun.embed.internal.raw.Pointers;
import dev.gatun.embed.internal.state.WorldHandle;
import dev.gatun.memory.Entities;
import java.util.function.ToLongFunction;

/** The functions of gatun.h for names and parents. */
final class TreeFunctions {
  private static final ThreadLocal<CBuffer> NAME = ThreadLocal.withInitial(CBuffer::new);

  private TreeFunctions() {}

  static void setName(long world, long entity, long name) {
    WorldHandle handle = WorldHandle.of(world);
    Commands commands = handle.commands();
    if (commands != null && name == 0) {
      commands.removeName(entity);
    } else if (commands != null) {
      commands.setName(entity, Pointers.text(name, "name"));
    } else if (name == 0) {
      handle.binding().world().names().remove(entity);
    } else {
      handle.binding().world().names().set(entity, Pointers.text(name, "name"));
    }
  }

  static void nameOf(long world, long entity, long name) {
    Pointers.required(name, "name");
    read(
        world,
        entity,
        name,
        handle -> handle.names().nameOf(entity).map(NAME.get()::put).orElse(0L));
  }

  static void findEntity(long world, long path, long entity) {
    Pointers.required(entity, "entity");
    WorldHandle handle = WorldHandle.of(world);
    String text = Pointers.text(path, "path");
    handle.read(() -> Pointers.setLong(entity, handle.names().find(text).orElse(Entities.NONE)));
  }

  static void setParent(long world, long child, long parent) {
    WorldHandle handle = WorldHandle.of(world);
    Commands commands = handle.commands();
    if (commands != null && parent == Entities.NONE) {
      commands.removeParent(child);
    } else if (commands != null) {
      commands.setParent(child, parent);
    } else if (parent == Entities.NONE) {
      handle.binding().world().hierarchy().removeParent(child);
    } else {
      handle.binding().world().hierarchy().setParent(child, parent);
    }
  }

  static void parentOf(long world, long child, long parent) {
    read(
        world,
        child,
        Pointers.required(parent, "parent"),
        handle -> handle.hierarchy().parentOf(child));
  }

  static void firstChild(long world, long parent, long child) {
    read(
        world,
        parent,
        Pointers.required(child, "child"),
        handle -> handle.hierarchy().firstChild(parent));
  }

  static void nextSibling(long world, long child, long sibling) {
    read(
        world,
        child,
        Pointers.required(sibling, "sibling"),
        handle -> handle.hierarchy().nextSibling(child));
  }

  /** Stores a fact about an entity, which must be alive. */
  private static void read(long world, long entity, long result, ToLongFunction<WorldHandle> fact) {
    WorldHandle handle = WorldHandle.of(world);
    handle.read(() -> {
      handle.store().locate(entity);
      Pointers.setLong(result, fact.applyAsLong(handle));
    });
  }
}
