package dev.headroom.simulation.own;

import dev.headroom.simulation.api.SchedulingPolicy;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A jar of users' policies. It carries its bytes, so it reaches every executor with the tasks that
 * need it, and is loaded once in each process.
 */
public final class PolicyJar implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Map<String, OwnLibrariesFirst> LOADED = new ConcurrentHashMap<>();

  private final String name;
  private final String sha256;
  private final byte[] bytes;

  /** Takes no bytes for a jar of which only a record is left. */
  public PolicyJar(String name, String sha256, byte[] bytes) {
    this.name = name;
    this.sha256 = sha256;
    this.bytes = bytes.clone();
  }

  public String name() {
    return name;
  }

  public String sha256() {
    return sha256;
  }

  /** The policies that it lists as services. */
  public List<OwnPolicy> policies() {
    return loader().during(this::declared);
  }

  private List<OwnPolicy> declared() {
    try {
      return ServiceLoader.load(SchedulingPolicy.class, loader()).stream()
          .map(ServiceLoader.Provider::get)
          .map(
              policy ->
                  new OwnPolicy(
                      policy.name(), policy.getClass().getName(), policy.preempts(), this))
          .toList();
    } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
      throw new IllegalArgumentException(
          "Invalid jar of policies: "
              + name
              + " ("
              + e.getMessage()
              + (e.getCause() == null ? "" : ": " + e.getCause())
              + ")",
          e);
    }
  }

  boolean isAtHand() {
    return bytes.length > 0;
  }

  OwnLibrariesFirst loader() {
    return LOADED.computeIfAbsent(sha256, key -> load());
  }

  private OwnLibrariesFirst load() {
    try {
      Path copy = Files.write(Files.createTempFile("headroom-policies", ".jar"), bytes);
      copy.toFile().deleteOnExit();
      return new OwnLibrariesFirst(copy.toUri().toURL());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PolicyJar jar && sha256.equals(jar.sha256);
  }

  @Override
  public int hashCode() {
    return sha256.hashCode();
  }

  @Override
  public String toString() {
    return name + " with SHA-256 " + sha256;
  }
}
