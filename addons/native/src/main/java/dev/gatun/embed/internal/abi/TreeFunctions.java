package dev.gatun.embed.internal.abi;

import dev.gatun.command.Commands;
import dev.gatun.embed.internal.raw.Pointers;
import dev.gatun.embed.internal.raw.Space;
import dev.gatun.embed.internal.state.Stage;
import dev.gatun.memory.Entities;
import java.util.function.ToLongFunction;

/** The functions of gatun.h for names and parents. */
final class TreeFunctions {
  private static final ThreadLocal<Space> NAME = ThreadLocal.withInitial(Space::new);

  private TreeFunctions() {}

  static void setName(long world, long entity, long name) {
    Stage stage = Stage.of(world);
    Commands commands = stage.commands();
    if (commands != null && name == 0) {
      commands.removeName(entity);
    } else if (commands != null) {
      commands.setName(entity, Pointers.text(name, "name"));
    } else if (name == 0) {
      stage.binding().world().names().remove(entity);
    } else {
      stage.binding().world().names().set(entity, Pointers.text(name, "name"));
    }
  }

  static void nameOf(long world, long entity, long name) {
    Pointers.required(name, "name");
    read(
        world,
        entity,
        name,
        stage -> stage.names().nameOf(entity).map(NAME.get()::show).orElse(0L));
  }

  static void findEntity(long world, long path, long entity) {
    Pointers.required(entity, "entity");
    Stage stage = Stage.of(world);
    String text = Pointers.text(path, "path");
    stage.read(() -> Pointers.setLong(entity, stage.names().find(text).orElse(Entities.NONE)));
  }

  static void setParent(long world, long child, long parent) {
    Stage stage = Stage.of(world);
    Commands commands = stage.commands();
    if (commands != null && parent == Entities.NONE) {
      commands.removeParent(child);
    } else if (commands != null) {
      commands.setParent(child, parent);
    } else if (parent == Entities.NONE) {
      stage.binding().world().hierarchy().removeParent(child);
    } else {
      stage.binding().world().hierarchy().setParent(child, parent);
    }
  }

  static void parentOf(long world, long child, long parent) {
    read(
        world,
        child,
        Pointers.required(parent, "parent"),
        stage -> stage.hierarchy().parentOf(child));
  }

  static void firstChild(long world, long parent, long child) {
    read(
        world,
        parent,
        Pointers.required(child, "child"),
        stage -> stage.hierarchy().firstChild(parent));
  }

  static void nextSibling(long world, long child, long sibling) {
    read(
        world,
        child,
        Pointers.required(sibling, "sibling"),
        stage -> stage.hierarchy().nextSibling(child));
  }

  /** Stores a fact about an entity, which must be alive. */
  private static void read(long world, long entity, long result, ToLongFunction<Stage> fact) {
    Stage stage = Stage.of(world);
    stage.read(() -> {
      stage.store().locate(entity);
      Pointers.setLong(result, fact.applyAsLong(stage));
    });
  }
}
