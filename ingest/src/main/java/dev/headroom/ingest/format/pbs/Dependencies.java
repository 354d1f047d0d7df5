package dev.headroom.ingest.format.pbs;

import dev.headroom.ingest.record.LogFindings;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** A job's {@code depend}, such as {@code afterok:4.pbs@server:5.pbs,afterany:6.pbs}. */
final class Dependencies {
  private Dependencies() {}

  /** A job's id without its server, which is spelled in several ways. */
  static String number(String jobId) {
    return jobId.replaceFirst("[.@].*", "");
  }

  /** The numbers of the jobs that it waits for. */
  static List<String> awaited(String depend) {
    return conditions(depend).map(Condition::job).toList();
  }

  /** When the last of its conditions was met; empty if one was not, or it has none. */
  static OptionalLong metAt(String depend, LogFindings trace) {
    List<Optional<LogFindings.JobEnd>> ends =
        conditions(depend)
            .map(condition -> trace.endOf(condition.job()).filter(condition::isMetBy))
            .toList();
    return ends.stream().anyMatch(Optional::isEmpty)
        ? OptionalLong.empty()
        : ends.stream().mapToLong(end -> end.orElseThrow().time()).max();
  }

  private static Stream<Condition> conditions(String depend) {
    return Arrays.stream(depend.split(","))
        .filter(list -> list.startsWith("after"))
        .map(list -> list.split(":"))
        .flatMap(
            words -> Arrays.stream(words).skip(1).map(job -> new Condition(words[0], number(job))));
  }

  private record Condition(String type, String job) {
    boolean isMetBy(LogFindings.JobEnd end) {
      return !type.startsWith(end.succeeded() ? "afternotok" : "afterok");
    }
  }
}
