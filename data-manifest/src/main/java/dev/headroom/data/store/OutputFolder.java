package dev.headroom.data.store;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.data.io.FileScanner;
import dev.headroom.data.io.Location;
import dev.headroom.data.io.Sha256;
import dev.headroom.data.table.Table;
import dev.headroom.data.user.UserError;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An output folder, open for writing. A stage that only adds to it lands at once. One that replaces
 * something waits in the work folder, with all after it, until the command has succeeded and calls
 * {@link #land}. Meanwhile its tables can be read like any other.
 */
public final class OutputFolder implements Tables, Closeable {
  static final String MANIFEST = "manifest.json";
  static final String WORK = ".headroom.work";
  private static final String SPARK_LOG = "headroom-spark.log";

  /** Where a driver that runs inside a cluster records how it ended. */
  public static final String OUTCOME = "headroom-outcome.json";

  /** The work of one stage. */
  @FunctionalInterface
  public interface StageBody {
    void run(Workspace workspace) throws IOException;
  }

  private final Location folder;
  private final Location work;
  private final boolean created;

  /** Null in a folder that is only read. */
  private final @Nullable FolderLock lock;

  private final FileChecks checks;
  private final UserEdits edits;

  /** For each file that has yet to land, its place in the work folder. */
  private final Map<String, String> waiting = new TreeMap<>();

  /** What is in place, and the same with all that has yet to land. */
  private Manifest landed = Manifest.empty();

  private Manifest manifest = landed;
  private int stagesRun;

  private OutputFolder(Location folder, FileScanner scanner, boolean writes) throws IOException {
    checks = new FileChecks(folder, scanner);
    edits = new UserEdits(folder, checks);
    this.folder = folder;
    work = folder.resolve(WORK);
    created = !folder.exists();
    if (!writes) {
      lock = null;
      return;
    }
    try {
      folder.makeFolder();
      lock = FolderLock.acquire(folder);
    } catch (IOException e) {
      throw new UserError(
          folder
              + ": cannot write to this folder ("
              + e.getMessage()
              + "). Choose another with --out.",
          e);
    }
  }

  /** Opens or creates a folder, and finishes a move that an earlier command left undone. */
  public static OutputFolder open(Location folder) throws IOException {
    return open(folder, FileScanner.HERE);
  }

  /** The same, with a way to read its files when they are checked. */
  public static OutputFolder open(Location folder, FileScanner scanner) throws IOException {
    OutputFolder opened = new OutputFolder(folder, scanner, true);
    try {
      Commit.recover(folder, opened.work);
      opened.landed = peek(folder);
      opened.manifest = opened.landed;
      return opened;
    } catch (IOException | RuntimeException e) {
      opened.close();
      throw e;
    }
  }

  /** A folder's tables, without taking the folder or writing to it. */
  public static Tables peekTables(Location folder) throws IOException {
    OutputFolder unlocked = new OutputFolder(folder, FileScanner.HERE, false);
    unlocked.manifest = peek(folder);
    return unlocked;
  }

  /** A folder's manifest, without taking the folder; an empty one if it has none. */
  public static Manifest peek(Location folder) throws IOException {
    return folder.resolve(MANIFEST).exists()
        ? StoreJson.readManifest(folder.resolve(MANIFEST))
        : Manifest.empty();
  }

  /** The files that Headroom wrote to a folder; none if it is no output folder. */
  public static List<Location> ownFiles(Location folder) throws IOException {
    try {
      Set<String> files = peek(folder).files();
      return files.isEmpty()
          ? List.of()
          : Stream.concat(files.stream(), Stream.of(MANIFEST, SPARK_LOG, OUTCOME))
              .map(folder::resolve)
              .toList();
    } catch (UserError someoneElsesManifest) {
      return List.of();
    }
  }

  public Location location() {
    return folder;
  }

  public Manifest manifest() {
    return manifest;
  }

  /** The manifest of what is in place, without the stages that have yet to land. */
  public Manifest landed() {
    return landed;
  }

  /** Goes on with a manifest in a newer format. It is written with the next stage that lands. */
  public void upgrade(UnaryOperator<Manifest> migration) {
    landed = migration.apply(landed);
    manifest = landed;
  }

  /** Stores what is known of the cluster, with the next landing. */
  public void remember(JsonNode site) {
    manifest = manifest.withSite(site);
  }

  /** What was done to keep the user's own work, in sentences. */
  public List<String> notices() {
    return edits.notices();
  }

  /** Copies Spark's log into the folder, under a name that is Headroom's alone. */
  public void keepLog(Path log) throws IOException {
    try (OutputStream out = folder.resolve(SPARK_LOG).create()) {
      Files.copy(log, out);
    }
  }

  /**
   * Whether the stored stage is the one that this spec would make, with all of its files as they
   * were written.
   */
  public boolean isCurrent(StageSpec spec) throws IOException {
    return wasMadeFrom(spec) && isWhole(spec.name());
  }

  /**
   * Whether the stored stage is the one that this spec would make, whatever has become of its
   * files.
   */
  public boolean wasMadeFrom(StageSpec spec) throws IOException {
    Manifest.Stage stored = manifest.stages().get(spec.name());
    return stored != null && stored.key().equals(key(spec));
  }

  /** Whether a stage has finished, and all of its files are as it wrote them. */
  public boolean isWhole(String stage) throws IOException {
    return manifest.stages().containsKey(stage) && damagedFiles(stage).isEmpty();
  }

  /** The files of a stage that are missing or have changed. */
  public List<String> damagedFiles(String stage) throws IOException {
    Manifest.Stage stored = manifest.stages().get(stage);
    return stored == null ? List.of() : checks.damaged(stored, inPlace(stored.files().stream()));
  }

  /** Runs a stage. Its files replace those of its last run, and stages built on that run go. */
  public void run(StageSpec spec, StageBody body) throws IOException {
    boolean onlyAdds = waiting.isEmpty() && !manifest.stages().containsKey(spec.name());
    Workspace workspace = fill(body);
    Manifest.Stage stage =
        new Manifest.Stage(
            key(spec),
            spec.after(),
            spec.options(),
            workspace.rowCounts(),
            List.copyOf(workspace.files().keySet()),
            workspace.checksums(checks));
    accept(workspace, manifest.with(spec.name(), stage, spec.inputs()));
    if (onlyAdds) {
      land();
    }
  }

  /** Adds files to a finished stage, such as a table that the release which ran it did not have. */
  public void addTo(String stage, StageBody body) throws IOException {
    Workspace workspace = fill(body);
    Manifest.Stage larger =
        requireNonNull(manifest.stages().get(stage))
            .plus(workspace.rowCounts(), workspace.checksums(checks));
    accept(workspace, manifest.with(stage, larger, manifest.inputs()));
  }

  /** Of all that has yet to land, keeps one stage alone. The stages that it read stay as stored. */
  public void keepOnly(String stage) {
    manifest = landed.with(stage, requireNonNull(manifest.stages().get(stage)), landed.inputs());
    waiting.keySet().retainAll(requireNonNull(manifest.stages().get(stage)).files());
  }

  /** Moves all that waits into place, in one step that the next command would finish. */
  public void land() throws IOException {
    if (!waiting.isEmpty() || !manifest.equals(landed)) {
      record().apply(folder, work);
      landed = StoreJson.readManifest(folder.resolve(MANIFEST));
      manifest = landed;
      checks.trust(waiting.keySet());
      waiting.clear();
    }
  }

  /** Goes up to the point from which all that waits is sure to land. */
  Commit record() throws IOException {
    requireLock();
    Set<String> staying = manifest.files();
    staying.removeAll(waiting.keySet());
    List<String> outgoing =
        landed.files().stream().filter(file -> !staying.contains(file)).toList();
    outgoing.forEach(Commit::requireInside);
    List<String> deletions = new ArrayList<>(edits.rescue(outgoing, landed));
    deletions.removeAll(waiting.keySet());
    Commit commit = new Commit(new TreeMap<>(waiting), deletions, manifest);
    work.makeFolder();
    commit.record(work);
    return commit;
  }

  /** Runs a body in a folder of its own, inside the work folder. */
  private Workspace fill(StageBody body) throws IOException {
    requireLock();
    if (waiting.isEmpty()) {
      work.deleteTree();
    }
    Location own = work.resolve(String.valueOf(++stagesRun));
    own.makeFolder();
    Workspace workspace = new Workspace(own);
    body.run(workspace);
    workspace.scratch().deleteTree();
    edits.makeWayFor(workspace, landed);
    return workspace;
  }

  private void accept(Workspace workspace, Manifest next) {
    manifest = next;
    workspace.files().forEach((file, draft) -> waiting.put(file, stagesRun + "/" + draft));
    waiting.keySet().retainAll(next.files());
  }

  private List<String> inPlace(Stream<String> files) {
    return files.filter(file -> !waiting.containsKey(file)).toList();
  }

  /** Refuses a table that is damaged. */
  @Override
  public List<Location> parts(Table<?> table) throws IOException {
    Optional<String> damage = damageOf(table);
    if (damage.isPresent()) {
      throw new UserError(damage.get());
    }
    return manifest.files().stream()
        .filter(file -> file.startsWith(table.parquetFolder()))
        .map(
            file ->
                waiting.containsKey(file) ? work.resolve(waiting.get(file)) : folder.resolve(file))
        .toList();
  }

  /**
   * The same tables, for a summary that can do without some: a damaged one is empty, with a
   * warning.
   */
  public Tables withoutDamaged(Consumer<String> warn) {
    return new Tables() {
      @Override
      public List<Location> parts(Table<?> table) throws IOException {
        Optional<String> damage = damageOf(table);
        damage.ifPresent(warn);
        return damage.isPresent() ? List.of() : OutputFolder.this.parts(table);
      }

      @Override
      public long rowCount(Table<?> table) {
        return OutputFolder.this.rowCount(table);
      }
    };
  }

  @Override
  public long rowCount(Table<?> table) {
    return manifest.stages().values().stream()
        .mapToLong(stage -> stage.rows().getOrDefault(table.name(), 0L))
        .sum();
  }

  @Override
  public void close() throws IOException {
    try (FolderLock held = requireNonNull(lock)) {
      if (!held.isHeld() || Commit.isPending(work)) {
        return;
      }
      work.deleteTree();
      if (landed.stages().isEmpty()) {
        folder.resolve(FolderLock.NAME).deleteIfLeaf();
      }
    }
    if (created && landed.stages().isEmpty()) {
      folder.deleteIfLeaf();
    }
  }

  private void requireLock() throws IOException {
    if (!requireNonNull(lock).isHeld()) {
      throw new UserError(
          folder
              + ": this run's lock was deleted, so another run may be writing to the folder."
              + " This one has stopped.");
    }
  }

  private String key(StageSpec spec) throws IOException {
    List<String> earlier =
        spec.after().stream()
            .map(name -> requireNonNull(manifest.stages().get(name), name).key())
            .toList();
    return Sha256.of(
        StoreJson.bytes(
            List.of(
                Build.digest(),
                spec.name(),
                earlier,
                spec.options(),
                spec.inputs(),
                spec.otherDigests())));
  }

  private Optional<String> damageOf(Table<?> table) throws IOException {
    for (Map.Entry<String, Manifest.Stage> stage : manifest.stages().entrySet()) {
      List<String> damaged =
          checks.damaged(
              stage.getValue(),
              inPlace(
                  stage.getValue().files().stream()
                      .filter(file -> file.startsWith(table.parquetFolder()))));
      if (!damaged.isEmpty()) {
        return Optional.of(
            folder.resolve(damaged.get(0))
                + " is missing or damaged. Run "
                + stage.getKey()
                + " again to make it anew.");
      }
    }
    return Optional.empty();
  }
}
