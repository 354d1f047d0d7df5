package dev.headroom.data.io;

import dev.headroom.data.user.UserError;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.SparkHadoopUtil;

/**
 * A qualified path that can travel to executors. Names are never read as glob patterns.
 *
 * @param uri the absolute address
 * @param settings the driver's Hadoop settings, which an executor may lack
 */
public record Location(URI uri, Map<String, String> settings) implements Serializable {
  private static final Pattern SCHEME = Pattern.compile("^(file:/|[a-zA-Z][a-zA-Z0-9+.-]+://).*");

  private static final Map<Map<String, String>, Configuration> CONFIGURATIONS =
      new ConcurrentHashMap<>();

  /** Qualifies what a user typed. Without a scheme it is a path on this machine. */
  public static Location of(String text) {
    if (!SCHEME.matcher(text).matches()) {
      return of(java.nio.file.Path.of(text));
    }
    try {
      Location typed =
          new Location(
              new Path(text).toUri(), text.startsWith("file:") ? Map.of() : driverSettings());
      return typed.at(typed.fileSystem().makeQualified(typed.path()));
    } catch (IOException | RuntimeException e) {
      throw new UserError(
          text
              + ": cannot be reached ("
              + e.getMessage()
              + "). Give a path on this machine, or an address on a file system that your Spark"
              + " has.",
          e);
    }
  }

  /** A path on this machine. */
  public static Location of(java.nio.file.Path path) {
    return new Location(
        new Path("file", null, path.toAbsolutePath().normalize().toString()).toUri(), Map.of());
  }

  public Location resolve(String relative) {
    return at(new Path(uri.getScheme(), uri.getAuthority(), uri.getPath() + "/" + relative));
  }

  public Location parent() {
    Path parent = path().getParent();
    return parent == null ? this : at(parent);
  }

  public String name() {
    return path().getName();
  }

  /** The same place for the JDK's file API, if it is on this machine. */
  public Optional<java.nio.file.Path> local() {
    return isLocal() ? Optional.of(java.nio.file.Path.of(uri.getPath())) : Optional.empty();
  }

  public boolean exists() throws IOException {
    return fileSystem().exists(path());
  }

  public boolean isFolder() throws IOException {
    return exists() && fileSystem().getFileStatus(path()).isDirectory();
  }

  public long size() throws IOException {
    RemoteStream.Call<Long> size = () -> fileSystem().getFileStatus(path()).getLen();
    return isLocal() ? size.run() : RemoteStream.guarded(this, size);
  }

  /** What this folder holds, in order of name. */
  public List<Location> children() throws IOException {
    return Arrays.stream(fileSystem().listStatus(path()))
        .map(FileStatus::getPath)
        .map(this::at)
        .sorted(Comparator.comparing(Location::name))
        .toList();
  }

  public FSDataInputStream open() throws IOException {
    return isLocal()
        ? fileSystem().open(path())
        : new FSDataInputStream(
            new RemoteStream(this, RemoteStream.guarded(this, () -> fileSystem().open(path()))));
  }

  /** Creates or replaces the file, and the folders above it. */
  public FSDataOutputStream create() throws IOException {
    return fileSystem().create(path(), /* overwrite= */ true);
  }

  public void makeFolder() throws IOException {
    if (!fileSystem().mkdirs(path())) {
      throw new IOException("cannot create the folder " + this);
    }
  }

  /** Moves this file over the target; in one step where the file system can. */
  public void moveTo(Location target) throws IOException {
    target.parent().makeFolder();
    if (isLocal()) {
      Files.move(
          local().orElseThrow(), target.local().orElseThrow(), StandardCopyOption.ATOMIC_MOVE);
      return;
    }
    fileSystem().delete(target.path(), /* recursive= */ false);
    if (!fileSystem().rename(path(), target.path())) {
      throw new IOException("cannot move " + this + " to " + target);
    }
  }

  /** Deletes a file or an empty folder. A folder that holds anything stays. */
  public void deleteIfLeaf() throws IOException {
    if (!isFolder() || children().isEmpty()) {
      fileSystem().delete(path(), /* recursive= */ false);
    }
  }

  public void deleteTree() throws IOException {
    fileSystem().delete(path(), /* recursive= */ true);
  }

  /** The address in the form that {@link #of(String)} reads back. */
  @Override
  public String toString() {
    return isLocal() ? uri.getPath() : path().toString();
  }

  private boolean isLocal() {
    return "file".equals(uri.getScheme());
  }

  private Path path() {
    return new Path(uri);
  }

  private Location at(Path path) {
    return new Location(path.toUri(), settings);
  }

  private FileSystem fileSystem() throws IOException {
    return isLocal()
        ? PlainLocalFileSystem.INSTANCE
        : FileSystem.get(uri, CONFIGURATIONS.computeIfAbsent(settings, Location::configure));
  }

  /**
   * What the driver's site files, its {@code spark.hadoop.*} settings and its environment change
   * from Hadoop's defaults.
   */
  private static Map<String, String> driverSettings() {
    Configuration driver = SparkHadoopUtil.get().newConfiguration(new SparkConf());
    driver.addResource("hdfs-site.xml");
    Map<String, String> changed = new HashMap<>();
    for (Map.Entry<String, String> setting : driver) {
      String[] sources = driver.getPropertySources(setting.getKey());
      if (sources == null || !sources[sources.length - 1].endsWith("-default.xml")) {
        changed.put(setting.getKey(), driver.get(setting.getKey()));
      }
    }
    return Map.copyOf(changed);
  }

  private static Configuration configure(Map<String, String> settings) {
    Configuration configuration = new Configuration();
    settings.forEach(configuration::set);
    return configuration;
  }
}
