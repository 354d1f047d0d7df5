package dev.headroom.simulation.own;

import dev.headroom.simulation.api.SchedulingPolicy;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.function.Supplier;

/**
 * Loads the classes of a policy's jar before those of Headroom's libraries, so that the policy can
 * bring other versions of them. The JDK and Headroom itself are never replaced.
 */
final class OwnLibrariesFirst extends URLClassLoader {
  OwnLibrariesFirst(URL jar) {
    super(new URL[] {jar}, getPlatformClassLoader());
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    boolean isInJar = findResource(name.replace('.', '/') + ".class") != null;
    return isInJar && !name.startsWith(SchedulingPolicy.class.getPackageName() + ".")
        ? super.findClass(name)
        : SchedulingPolicy.class.getClassLoader().loadClass(name);
  }

  /**
   * Makes this the loader in which libraries look for classes by name, for the length of a call.
   */
  <T> T during(Supplier<T> call) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(this);
    try {
      return call.get();
    } finally {
      thread.setContextClassLoader(before);
    }
  }
}
