package dev.headroom.data.catalog;

import static java.util.Objects.requireNonNull;

import dev.headroom.data.io.Location;
import dev.headroom.data.io.Sha256;
import dev.headroom.data.user.Progress;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/** The downloaded traces. A file gets its name only once it is whole and verified. */
public final class TraceCache {
  private static final String CACHE = "HEADROOM_CACHE";
  private static final String MIRROR = "HEADROOM_MIRROR";

  /** What is known of a file in the cache. */
  public enum State {
    MISSING("not downloaded"),
    VERIFIED("matches the published SHA-256"),
    UNCHANGED("unchanged since its download; no SHA-256 is published"),
    UNCHECKED("put there by hand; no SHA-256 is published"),
    DAMAGED("DAMAGED: its SHA-256 differs");

    private final String meaning;

    State(String meaning) {
      this.meaning = meaning;
    }

    public String meaning() {
      return meaning;
    }

    public boolean isUsable() {
      return this != MISSING && this != DAMAGED;
    }
  }

  private final Path root;
  private final String mirror;
  private final Downloader downloader;

  TraceCache(Path root, String mirror, Downloader downloader) {
    this.root = root;
    this.mirror = mirror;
    this.downloader = downloader;
  }

  /** The cache that the environment names, or else the user's usual one. */
  public static TraceCache of(Map<String, String> environment, Progress progress) {
    Function<String, Optional<String>> variable =
        name -> Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    Path root =
        variable
            .apply(CACHE)
            .map(Path::of)
            .or(() -> variable.apply("XDG_CACHE_HOME").map(caches -> Path.of(caches, "headroom")))
            .orElseGet(
                () ->
                    Path.of(
                        variable.apply("HOME").orElse(System.getProperty("user.home")),
                        ".cache",
                        "headroom"));
    String mirror = variable.apply(MIRROR).orElse("");
    if (!mirror.matches("(https?://[\\w.:\\[\\]-]+(/[\\w./~%-]*)?)?")) {
      throw UserError.invalid(MIRROR, mirror, "an http:// or https:// address");
    }
    return new TraceCache(
        root.toAbsolutePath(),
        mirror,
        new Downloader(Duration.ofSeconds(30), Duration.ofSeconds(1), progress));
  }

  public Path root() {
    return root;
  }

  public Path path(PublicTrace trace, RemoteFile file) {
    return root.resolve(Words.label(trace)).resolve(file.name());
  }

  /** Reads the whole file. */
  public State verify(PublicTrace trace, RemoteFile file) throws IOException {
    Path path = path(trace, file);
    if (!Files.isRegularFile(path)) {
      return State.MISSING;
    }
    String digest = Sha256.of(Location.of(path));
    if (file.sha256() != null) {
      return digest.equals(file.sha256()) ? State.VERIFIED : State.DAMAGED;
    }
    if (!Files.exists(noted(path))) {
      return State.UNCHECKED;
    }
    return digest.equals(Files.readString(noted(path)).strip()) ? State.UNCHANGED : State.DAMAGED;
  }

  /** The files of a trace, downloading each that is missing or damaged. */
  public List<Path> fetch(PublicTrace trace) throws IOException {
    List<Path> paths = new ArrayList<>();
    for (RemoteFile file : trace.files()) {
      paths.add(fetch(trace, file));
    }
    return paths;
  }

  Path fetch(PublicTrace trace, RemoteFile file) throws IOException {
    Path path = path(trace, file);
    State state = verify(trace, file);
    if (state.isUsable()) {
      return path;
    }
    if (state == State.DAMAGED) {
      downloader.progress().warn(path + " is damaged, and is downloaded again.");
    }
    String url = mirror.isEmpty() ? file.url() : mirror.replaceFirst("/*$", "/") + file.name();
    downloader
        .progress()
        .step("Downloading " + url + " (" + trace.licence() + "; cite " + trace.citation() + ")");
    try {
      download(url, file, path);
    } catch (IOException e) {
      throw new UserError(
          url
              + ": cannot be downloaded ("
              + Downloader.cause(e)
              + "). Try again, set "
              + MIRROR
              + " to a server that has the file, or download it yourself to "
              + path
              + ".",
          e);
    }
    return path;
  }

  private void download(String url, RemoteFile file, Path path) throws IOException {
    Path draft =
        Files.createFile(
            Files.createDirectories(requireNonNull(path.getParent()))
                .resolve("." + UUID.randomUUID() + ".part"));
    draft.toFile().deleteOnExit();
    try {
      downloader.download(URI.create(url), draft);
      String digest = Sha256.of(Location.of(draft));
      if (file.sha256() == null) {
        Files.writeString(noted(path), digest + "\n");
      } else if (!digest.equals(file.sha256())) {
        throw new IOException(
            "its SHA-256 is " + digest + ", and the published one " + file.sha256());
      }
      Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Where the digest of a download is noted, if none is published. */
  private static Path noted(Path file) {
    return file.resolveSibling("." + file.getFileName() + ".sha256");
  }
}
