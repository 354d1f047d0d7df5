package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.simulation.api.SchedulingPolicy;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.spi.ToolProvider;

/** Compiles policies into jars, as a user would. */
final class PolicyJars {
  private PolicyJars() {}

  /** The example of the manual. */
  static Path patient(Path folder) throws IOException {
    return compile(
        folder,
        "Patient",
        Files.readString(Cli.ROOT.resolve("docs/schedulers.md"))
            .split("```java\n")[1]
            .split("```")[0]);
  }

  /**
   * A policy named mine, with this body of {@code decide(PoolView pool)} and a field {@code
   * double[] memory}.
   */
  static Path deciding(Path folder, boolean preempts, String body) throws IOException {
    return compile(
        folder,
        "Mine",
        """
        import dev.headroom.simulation.api.*;
        import java.util.*;
        public class Mine implements SchedulingPolicy {
          double[] memory = new double[1];
          public String name() { return "mine"; }
          public boolean preempts() { return %s; }
          public void decide(PoolView pool) { %s }
          public SchedulingPolicy copy() { Mine copy = new Mine(); copy.memory = memory.clone(); return copy; }
        }
        """
            .formatted(preempts, body));
  }

  /**
   * One that brings its own form of a class of Commons Math, and runs only if it gets that form.
   */
  static Path bundling(Path folder) throws IOException {
    Path library =
        Files.writeString(
            folder.resolve("FastMath.java"),
            "package org.apache.commons.math3.util; public class FastMath { public static void"
                + " newer() {} }");
    return compile(
        folder,
        "Bundling",
"""
import dev.headroom.simulation.api.*;
public class Bundling implements SchedulingPolicy {
  public String name() { return "bundling"; }
  public SchedulingPolicy copy() { return this; }
  public void decide(PoolView pool) {
    org.apache.commons.math3.util.FastMath.newer();
    Thread.currentThread().getContextClassLoader().getResource("Bundling.class").getPath();
    for (PoolJob job : pool.waiting()) { if (pool.fits(job)) { pool.start(job); } }
  }
}
""",
        library);
  }

  private static Path compile(Path folder, String name, String source, Path... libraries)
      throws IOException {
    Path classes = Files.createTempDirectory(folder, "classes");
    Files.writeString(
        Files.createDirectories(classes.resolve("META-INF/services"))
            .resolve(SchedulingPolicy.class.getName()),
        name);
    Path jar = folder.resolve(name + ".jar");
    String api =
        SchedulingPolicy.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    for (Path library : libraries) {
      run("javac", "-d", classes, library);
    }
    run(
        "javac",
        "-cp",
        api + File.pathSeparator + classes,
        "-d",
        classes,
        Files.writeString(folder.resolve(name + ".java"), source));
    run("jar", "cf", jar, "-C", classes, ".");
    return jar;
  }

  private static void run(String tool, Object... arguments) {
    assertThat(
            ToolProvider.findFirst(tool)
                .orElseThrow()
                .run(
                    System.out,
                    System.err,
                    Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new)))
        .isZero();
  }
}
