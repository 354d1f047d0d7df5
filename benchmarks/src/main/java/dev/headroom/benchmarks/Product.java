package dev.headroom.benchmarks;

import dev.headroom.data.io.Location;
import dev.headroom.data.store.OutputFolder;
import dev.headroom.data.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Headroom's launcher, and a folder for what it writes. */
record Product(Path launcher, Path work) {
  Path out() {
    return work.resolve("out");
  }

  String command(String arguments) {
    return Contender.quoted(launcher) + " " + arguments;
  }

  /** A command that writes to {@link #out}. That is emptied first, so that no stage is reused. */
  Contender contender(
      String name, long jobs, String environment, String arguments, Contender.Answer answer) {
    Contender timed =
        Contender.command(
            name,
            jobs,
            Contender.Clock.WALL,
            environment + " " + command(arguments + " --out " + Contender.quoted(out())),
            answer);
    return new Contender(
        name,
        jobs,
        () -> {
          Location.of(out()).deleteTree();
          return timed.run().call();
        });
  }

  Match timed(String name, String target, String arguments) {
    return new Match(
        name,
        target,
        0,
        0,
        List.of(contender("headroom " + arguments, 1, "", arguments, printed -> List.of())));
  }

  <R extends Record> List<R> read(Table<R> table) throws IOException {
    try (OutputFolder folder = OutputFolder.open(Location.of(out()))) {
      return folder.read(table);
    }
  }
}
