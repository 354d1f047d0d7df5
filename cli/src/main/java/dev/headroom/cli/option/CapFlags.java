package dev.headroom.cli.option;

import dev.headroom.bridge.replay.AccountCaps;
import dev.headroom.data.user.Flags;
import dev.headroom.ingest.site.PoolAmounts;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** What accounts may hold. */
@Heading("Schedulers")
final class CapFlags {
  @Option(
      names = Flags.MAX_GPUS,
      paramLabel = "ACCOUNT=N",
      description = "Caps what an account holds of a pool at one time.")
  List<String> maxGpus = new ArrayList<>();

  AccountCaps caps() {
    return new AccountCaps(PoolAmounts.parse(Flags.MAX_GPUS, "ACCOUNT", maxGpus));
  }
}
