package dev.headroom.bridge.study.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headroom.data.io.Location;
import dev.headroom.data.io.Resources;
import dev.headroom.data.io.Sha256;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/**
 * The text of a spec: a file of the user's, or one that is bundled.
 *
 * @param location null for a bundled one
 */
public record SpecFile(String name, String shownAs, @Nullable Location location, byte[] bytes) {
  /** The replications of published results, which {@code reproduce} runs. */
  public static final List<String> PUBLISHED =
      List.of(
          "alpha-grid",
          "easy-health",
          "band",
          "band-filling",
          "pool-size",
          "flow-balance",
          "philly-pools",
          "nodes");

  /** Answers to what the published studies left open. */
  public static final List<String> OPEN =
      List.of(
          "by-concurrency",
          "by-load",
          "by-frequency",
          "by-pool-size",
          "by-restart-cost",
          "by-policy",
          "by-window",
          "by-remedy",
          "long-runs",
          "by-node-size",
          "by-placement",
          "by-tail-gate");

  private static final int MOST_BYTES = 1 << 20;
  private static final Pattern SEAL =
      Pattern.compile("sha256: ([0-9a-f]{64})\\s+sealed_at: (\\S+)\\s*");

  public static SpecFile bundled(String name) {
    return new SpecFile(
        name, name, null, Resources.text(SpecFile.class, name + ".yaml").getBytes(UTF_8));
  }

  /** The file of this name or, if there is none, the bundled spec. */
  public static SpecFile find(String name) throws IOException {
    Location file = Location.of(name);
    if (!file.exists() || file.isFolder()) {
      List<String> bundled = Stream.concat(PUBLISHED.stream(), OPEN.stream()).toList();
      if (bundled.contains(name)) {
        return bundled(name);
      }
      throw new UserError(
          name
              + ": no such file. Check the path, or name a bundled spec: "
              + String.join(", ", bundled)
              + ".");
    }
    return new SpecFile(file.name().replaceFirst("(?<=.)\\.[^.]*$", ""), name, file, read(file));
  }

  public String sha256() {
    return Sha256.of(bytes);
  }

  /** The top of the spec, in which readers note its mistakes. */
  public SpecValue root() {
    return new SpecValue("", parse(shownAs, bytes), new LinkedHashSet<>());
  }

  /** When it was sealed; empty if it never was. Refuses a spec that has changed since. */
  public Optional<String> sealedAt() throws IOException {
    if (location == null || !sealFile().exists()) {
      return Optional.empty();
    }
    Matcher seal = SEAL.matcher(new String(read(sealFile()), UTF_8));
    if (!seal.matches()) {
      throw new UserError(sealFile() + ": this is not a seal that Headroom wrote. Restore it.");
    }
    if (!seal.group(1).equals(sha256())) {
      throw new UserError(
          shownAs
              + " has changed since it was sealed at "
              + seal.group(2)
              + ": its SHA-256 is "
              + sha256()
              + ", and the seal has "
              + seal.group(1)
              + ". Restore it, or save the change under a new name.");
    }
    return Optional.of(seal.group(2));
  }

  /** Records the digest in a file beside the spec, and gives that file. */
  public Location seal(Instant now) throws IOException {
    try (OutputStream out = sealFile().create()) {
      out.write(
          ("sha256: " + sha256() + "\nsealed_at: " + now.truncatedTo(ChronoUnit.SECONDS) + "\n")
              .getBytes(UTF_8));
    }
    return sealFile();
  }

  private Location sealFile() {
    if (location == null) {
      throw new UserError(
          name + " is a bundled spec, whose results are known. Seal a file of your own.");
    }
    return location.parent().resolve(location.name() + ".seal");
  }

  private static byte[] read(Location file) throws IOException {
    if (file.size() > MOST_BYTES) {
      throw new UserError(
          file
              + ": the file is over the limit of "
              + Words.count(MOST_BYTES)
              + " bytes. Check that it is a spec.");
    }
    try (InputStream in = file.open()) {
      return in.readAllBytes();
    }
  }

  private static @Nullable Object parse(String file, byte[] yaml) {
    try {
      return new Load(
              LoadSettings.builder()
                  .setSchema(new CoreSchema())
                  .setMaxAliasesForCollections(0)
                  .build())
          .loadFromInputStream(new ByteArrayInputStream(yaml));
    } catch (MarkedYamlEngineException e) {
      throw UserError.at(
          file,
          e.getProblemMark().map(mark -> mark.getLine() + 1).orElse(1),
          "this is not valid YAML (" + e.getProblem() + "). Mend the line.");
    } catch (YamlEngineException | StackOverflowError e) {
      throw new UserError(file + ": this is not a spec in plain YAML (" + e.getMessage() + ").", e);
    }
  }
}
