package dev.headroom.ingest.change;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.kueue.KueueQueues;
import dev.headroom.ingest.kueue.Quantities;
import dev.headroom.ingest.kueue.QueueFiles;
import dev.headroom.ingest.kueue.QuotaHolder;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.text.BadValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Changes to the queues of a Kueue site, in Kueue's own words. */
public final class QueueChanges {

  private static final List<String> OF_QUOTAS =
      List.of("nominalQuota", "borrowingLimit", "lendingLimit");

  private QueueChanges() {}

  /** Puts some queues into a cohort of their own. */
  public static Site join(Site site, List<String> typed) {
    KueueQueues today = site.rules().queues();
    List<String> names =
        typed.stream()
            .map(name -> Names.among(List.copyOf(today.queues().keySet()), name, "ClusterQueue"))
            .distinct()
            .toList();
    if (names.size() < 2) {
      throw new UserError("A cohort takes two or more different queues, as in A,B.");
    }
    return with(site, today.inOneCohort(names));
  }

  /** The objects of a file take the place of those of the same name. */
  static Site apply(Site site, String file) throws IOException {
    KueueQueues today = site.rules().queues();
    if (!today.hasAny()) {
      throw new UserError(
          "Today's queues are not known. Put what 'kubectl get"
              + " clusterqueues,localqueues,cohorts,resourceflavors -A -o json' prints beside the"
              + " Workloads.");
    }
    KueueQueues edited = QueueFiles.read(List.of(file));
    edited
        .localQueues()
        .forEach(
            (name, queue) ->
                requireSame(
                    today.localQueues().getOrDefault(name, queue),
                    queue,
                    "the ClusterQueue of " + Words.quote(name)));
    edited
        .flavors()
        .forEach(
            (name, flavor) ->
                requireSame(
                    today.flavors().getOrDefault(name, flavor),
                    flavor,
                    "the labels or taints of " + Words.quote(name)));
    edited
        .queues()
        .values()
        .forEach(queue -> requireModelled(today.queues().getOrDefault(queue.name(), queue), queue));
    edited
        .cohorts()
        .values()
        .forEach(cohort -> requireModelled(today.cohort(cohort.name()), cohort));
    KueueQueues changed = today.applying(edited);
    if (changed.equals(today) && edited.queues().isEmpty() && edited.cohorts().isEmpty()) {
      throw new UserError("It holds no ClusterQueue or Cohort.");
    }
    return with(site, changed);
  }

  /**
   * Takes {@code NAME.FLAVOR.nominalQuota} and the like, or {@code NAME.} and a path in its spec.
   * Names may have dots themselves.
   */
  static Site set(Site site, String key, String value) {
    KueueQueues today = site.rules().queues();
    List<String> names =
        Stream.concat(
                today.queues().keySet().stream(),
                today.queues().values().stream()
                    .flatMap(queue -> today.above(queue).stream())
                    .map(QuotaHolder::name))
            .distinct()
            .toList();
    String typedName =
        names.stream()
            .filter(name -> key.startsWith(name + "."))
            .max(Comparator.comparingInt(String::length))
            .orElse(StringUtils.substringBefore(key, "."));
    String name = Names.among(names, typedName, "ClusterQueue or cohort");
    String path = key.substring(Math.min(key.length(), typedName.length() + 1));
    QuotaHolder queue = today.queues().get(name);
    try {
      return with(
          site,
          queue != null
              ? today.withQueue(changed(today, queue, true, path, value))
              : today.withCohort(changed(today, today.cohort(name), false, path, value)));
    } catch (BadValue e) {
      throw new UserError(e.getMessage() + ".", e);
    }
  }

  private static QuotaHolder changed(
      KueueQueues site, QuotaHolder holder, boolean isQueue, String typedPath, String value) {
    String path = typedPath.replaceFirst("^spec\\.", "");
    String field = path.substring(path.lastIndexOf('.') + 1);
    List<String> flavors =
        Stream.concat(
                site.flavors().keySet().stream(),
                site.queues().values().stream()
                    .flatMap(queue -> queue.quotas().stream())
                    .map(QuotaHolder.FlavorQuota::flavor))
            .distinct()
            .toList();
    String flavor = StringUtils.substringBeforeLast(path, ".");
    if (path.contains(".")
        && (flavors.contains(flavor) || OF_QUOTAS.stream().anyMatch(field::equalsIgnoreCase))) {
      return withQuota(
          holder,
          Names.among(flavors, flavor, "flavor"),
          Names.amongModelled(OF_QUOTAS, field),
          value);
    }
    if (OF_QUOTAS.stream().anyMatch(field::equalsIgnoreCase)) {
      throw new UserError(
          "A quota is of one flavor, as in "
              + Words.printable(holder.name() + "." + flavors.get(0) + "." + field)
              + ".");
    }
    List<String> keys =
        isQueue
            ? Stream.concat(
                    Stream.of("cohortName", "cohort"), QuotaHolder.SETTINGS.keySet().stream())
                .toList()
            : List.of("parentName");
    String key =
        Names.amongModelled(
            keys,
            keys.stream().filter(known -> known.endsWith("." + path)).findFirst().orElse(path));
    return QuotaHolder.SETTINGS.containsKey(key) ? holder.with(key, value) : holder.in(value);
  }

  /** A flavor that it lacks is added last. An empty limit is none. */
  private static QuotaHolder withQuota(
      QuotaHolder holder, String flavor, String field, String value) {
    List<QuotaHolder.FlavorQuota> quotas = new ArrayList<>(holder.quotas());
    if (quotas.stream().noneMatch(quota -> quota.flavor().equals(flavor))) {
      quotas.add(new QuotaHolder.FlavorQuota(flavor, 0, null, null));
    }
    if (!field.equals("nominalQuota") && holder.cohort().isEmpty()) {
      throw new UserError(
          Words.quote(holder.name()) + " is in no cohort, so it neither borrows nor lends.");
    }
    Long limit = value.matches("|null") ? null : Quantities.thousandths(value);
    quotas.replaceAll(
        quota ->
            !quota.flavor().equals(flavor)
                ? quota
                : new QuotaHolder.FlavorQuota(
                    flavor,
                    field.equals("nominalQuota") ? Quantities.thousandths(value) : quota.nominal(),
                    field.equals("borrowingLimit") ? limit : quota.borrowingLimit(),
                    field.equals("lendingLimit") ? limit : quota.lendingLimit()));
    return holder.with(quotas);
  }

  /**
   * Quotas on CPUs and memory may go along with one on GPUs. A manifest has no status, so it may
   * not show fair sharing at the usual weight.
   */
  private static void requireModelled(QuotaHolder before, QuotaHolder after) {
    for (String what :
        Stream.concat(before.unmodelled().keySet().stream(), after.unmodelled().keySet().stream())
            .toList()) {
      String usual = what.equals(QueueFiles.FAIR_SHARING) ? "1" : "";
      if (!what.equals(QueueFiles.OTHER_QUOTAS) || before.quotas().equals(after.quotas())) {
        requireSame(
            before.unmodelled().getOrDefault(what, usual),
            after.unmodelled().getOrDefault(what, usual),
            what + " in " + Words.quote(after.name()));
      }
    }
  }

  private static void requireSame(Object before, Object after, String what) {
    if (!before.equals(after)) {
      throw new UserError(
          "It changes "
              + what
              + ", which is not modelled, so a replay cannot say what it would do. Leave that as it"
              + " is today.");
    }
  }

  private static Site with(Site site, KueueQueues queues) {
    queues.queues().values().forEach(queues::above);
    return site.with(site.rules().with(queues));
  }
}
