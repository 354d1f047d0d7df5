package dev.headroom.bridge.advise;

import dev.headroom.data.user.Words;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What an operator types to make a change, or to undo it. A site's names stay text: they are quoted
 * for the shell, and no control character in one can begin another line.
 *
 * @param conf for slurm.conf
 * @param commands for a shell
 */
record Lines(List<String> conf, List<String> commands) {

  static final Lines NONE = new Lines(List.of(), List.of());

  static Lines conf(String... lines) {
    return new Lines(Arrays.stream(lines).map(Words::printable).toList(), List.of());
  }

  static Lines command(String... words) {
    return new Lines(
        List.of(),
        List.of(
            Words.printable(
                Arrays.stream(words).map(Words::shellWord).collect(Collectors.joining(" ")))));
  }

  Lines plus(Lines more) {
    return new Lines(Step.union(conf, more.conf), Step.union(commands, more.commands));
  }
}
