package dev.headroom.ingest.slurm;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The GPUs among a node's generic resources, as in {@code gpu:a100:8(S:0-1),shard:32}.
 *
 * @param type several are joined by '+'; empty if none is named
 */
public record Gres(int gpus, String type) {
  private static final Pattern SOCKETS = Pattern.compile("\\([^()]*\\)");

  /** A type may be a number, as in gpu:3090:8. */
  private static final Pattern GPUS =
      Pattern.compile("(?i)gpu(?::([\\w.+-]+?))??(?::no_consume)?(?::(\\d{1,6}))?");

  /** Takes the Gres of a node, which may be empty. */
  public static Gres parse(String text) {
    int gpus = 0;
    Set<String> types = new LinkedHashSet<>();
    for (String entry : SOCKETS.matcher(text).replaceAll("").split(",", -1)) {
      Matcher typed = GPUS.matcher(entry);
      if (typed.matches()) {
        gpus += typed.group(2) == null ? 1 : Integer.parseInt(typed.group(2));
        Optional.ofNullable(typed.group(1)).ifPresent(types::add);
      } else if (entry.matches("(?i)\\W*gpu\\b.*")) {
        throw new UserError(
            "the Gres " + Words.quote(text) + " is cut short, or is not as in gpu:a100:8");
      }
    }
    return new Gres(gpus, String.join("+", types));
  }
}
