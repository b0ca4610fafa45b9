package dev.gatun.internal.schedule.kernel;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.UnaryOperator;

/** Loads the classes of the package {@code isolated} afresh, so that none is initialized yet. */
final class IsolatingLoader extends ClassLoader {
  static final String PACKAGE = IsolatingLoader.class.getPackageName() + ".isolated.";

  private final UnaryOperator<byte[]> change;
  private final boolean changesFiles;

  /** An agent changes only the classes that are loaded, and a build changes their files. */
  IsolatingLoader(UnaryOperator<byte[]> change, boolean changesFiles) {
    super(IsolatingLoader.class.getClassLoader());
    this.change = change;
    this.changesFiles = changesFiles;
  }

  static byte[] original(String className) {
    String file = "/" + className.replace('.', '/') + ".class";
    try (InputStream in = IsolatingLoader.class.getResourceAsStream(file)) {
      return in == null ? null : in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns a new object of an isolated class. */
  <T> T make(String simpleName, Class<T> type) throws ReflectiveOperationException {
    return loadClass(PACKAGE + simpleName).asSubclass(type).getConstructor().newInstance();
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      byte[] file = loaded == null && name.startsWith(PACKAGE) ? original(name) : null;
      if (file == null) {
        return super.loadClass(name, resolve);
      }
      byte[] changed = change.apply(file);
      return defineClass(name, changed, 0, changed.length);
    }
  }

  @Override
  public InputStream getResourceAsStream(String file) {
    String name = file.replace(".class", "").replace('/', '.');
    return changesFiles && name.startsWith(PACKAGE)
        ? new ByteArrayInputStream(change.apply(original(name)))
        : super.getResourceAsStream(file);
  }
}
