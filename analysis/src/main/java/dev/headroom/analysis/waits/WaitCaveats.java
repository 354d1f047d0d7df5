package dev.headroom.analysis.waits;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.queue.LinkedPools;
import dev.headroom.data.store.Tables;
import dev.headroom.ingest.tables.NoteCode;
import dev.headroom.ingest.tables.NoteRow;
import dev.headroom.ingest.tables.OtherRunRow;
import dev.headroom.ingest.tables.PoolKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds what puts a pool's causes in doubt. */
final class WaitCaveats {
  private WaitCaveats() {}

  /** Takes the pools whose jobs waited while it was not known what was free on their nodes. */
  static List<WaitCaveatRow> of(
      Tables measured, WaitsInput input, WalkedPools walked, List<PoolKey> missedPlaces)
      throws IOException {
    List<NoteRow> notes = measured.read(NoteRow.TABLE);
    Set<PoolKey> sharing = noted(notes, NoteCode.SHARED_NODES);
    Set<PoolKey> owners = noted(notes, NoteCode.POOLED_BY_OWNER);
    // A folder of an earlier release, whose log is gone, lacks the runs that are no allocation.
    boolean hasOtherRuns = !input.log().parts(OtherRunRow.TABLE).isEmpty();
    List<WaitCaveatRow> rows = new ArrayList<>();
    for (PoolRow pool : measured.read(PoolRow.TABLE)) {
      WalkedPools.Place place = walked.placeOf(pool);
      if (place == null
          || !walked.groups().get(place.group()).pools().get(place.pool()).reported()) {
        continue;
      }
      LinkedPools linked = walked.groups().get(place.group());
      boolean isOnNodes = !linked.nodes().ofPool().get(place.pool()).isEmpty();
      for (WaitCaveatRow.Kind kind : WaitCaveatRow.Kind.values()) {
        boolean holds =
            switch (kind) {
              case INFERRED_CAPACITY -> pool.capacitySource() == PoolRow.CapacitySource.PEAK;
              case SHARED_NODES ->
                  !(isOnNodes && linked.nodes().areListed())
                      && (sharing.contains(pool.key())
                          || linked.pools().get(place.pool()).preemptible());
              case POOLED_BY_OWNER -> owners.contains(pool.key());
              case FIRST_ATTEMPTS ->
                  !hasOtherRuns && walked.trace(pool.trace()).leftOutGpuHours() > 0;
              case CUT_BY_WINDOW -> input.cutToWindow();
              case UNKNOWN_PLACES -> missedPlaces.contains(pool.key());
            };
        if (holds) {
          rows.add(new WaitCaveatRow(pool.trace(), pool.pool(), kind));
        }
      }
    }
    return rows;
  }

  private static Set<PoolKey> noted(List<NoteRow> notes, NoteCode code) {
    return notes.stream()
        .filter(note -> note.code() == code)
        .map(note -> new PoolKey(requireNonNull(note.trace()), requireNonNull(note.pool())))
        .collect(Collectors.toSet());
  }
}
