package dev.headroom.ingest.change;

import dev.headroom.data.user.UserError;
import dev.headroom.ingest.rules.Association;
import dev.headroom.ingest.rules.Limit;
import dev.headroom.ingest.rules.Qos;
import dev.headroom.ingest.rules.UsageLimits;
import dev.headroom.ingest.sacctmgr.LimitListings;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.slurm.SlurmConf;
import dev.headroom.ingest.slurm.SlurmScheduling;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** One setting of a QOS or an association, as {@code sacctmgr modify} would make it. */
record LimitSetting(Site site, String typedKey, String value) {
  private static final List<String> OF_QOS =
      List.of(
          "GrpTRES",
          "GrpJobs",
          "GrpTRESRunMins",
          "MaxTRES",
          "MaxTRESPerJob",
          "MaxTRESPerUser",
          "MaxTRESPU",
          "MaxTRESPerAccount",
          "MaxTRESPA",
          "MaxJobsPerUser",
          "MaxJobsPU",
          "MaxJobsPerAccount",
          "MaxJobsPA",
          "MaxTRESRunMinsPerUser",
          "MaxTRESRunMinsPU",
          "MaxTRESRunMinsPerAccount",
          "MaxTRESRunMinsPA",
          "Priority",
          "Preempt",
          "PreemptMode");
  private static final List<String> OF_ASSOCIATIONS =
      List.of(
          "GrpTRES",
          "GrpJobs",
          "GrpTRESRunMins",
          "MaxTRES",
          "MaxTRESPerJob",
          "MaxJobs",
          "Fairshare",
          "Share",
          "Priority");

  Site ofQos(String typedName) {
    List<Qos> all = listed(limits().qos(), "qos");
    List<String> names = all.stream().map(Qos::name).toList();
    Qos old = all.get(names.indexOf(Names.among(names, typedName, "QOS")));
    String key = Names.amongModelled(OF_QOS, typedKey);
    Qos changed =
        new Qos(
            old.name(),
            key.equals("Preempt")
                ? Arrays.stream(value.split(","))
                    .filter(name -> !name.isEmpty())
                    .map(name -> Names.among(names, name, "QOS"))
                    .toList()
                : old.preempts(),
            key.equals("PreemptMode") ? SiteSetting.preemptMode(value) : old.preemptMode(),
            old.overPartition(),
            key.equals("Priority") ? Names.number(value) : old.priority(),
            changed(old.limits(), key));
    return with(
        new UsageLimits(
            all.stream().map(one -> one.equals(old) ? changed : one).toList(),
            limits().associations()));
  }

  Site ofAccount(String typedName) {
    List<Association> all = listed(limits().associations(), "assoc");
    String name =
        Names.among(
            all.stream().map(Association::account).distinct().toList(), typedName, "account");
    Association old =
        all.stream()
            .filter(one -> one.account().equals(name) && one.user().isEmpty())
            .findFirst()
            .orElseGet(
                () -> new Association(all.get(0).cluster(), name, "", "", "", 1, 0, List.of()));
    Association changed = changed(old);
    // The listing repeats an account's limits for each of its users that has none of its own.
    List<Limit> inherited =
        old.limits().stream()
            .filter(limit -> limit.per() != Limit.Per.GROUP && !changed.limits().contains(limit))
            .toList();
    return with(
        new UsageLimits(
            limits().qos(),
            Stream.concat(
                    Stream.of(changed),
                    all.stream()
                        .filter(one -> !one.equals(old))
                        .map(
                            one ->
                                one.account().equals(name)
                                    ? one.with(
                                        one.limits().stream()
                                            .filter(limit -> !inherited.contains(limit))
                                            .toList())
                                    : one))
                .toList()));
  }

  Site ofUser(String typedName) {
    List<Association> all = listed(limits().associations(), "assoc");
    String name =
        Names.among(
            all.stream().map(Association::user).filter(user -> !user.isEmpty()).distinct().toList(),
            typedName,
            "user");
    return with(
        new UsageLimits(
            limits().qos(),
            all.stream().map(one -> one.user().equals(name) ? changed(one) : one).toList()));
  }

  private Association changed(Association old) {
    String key = Names.amongModelled(OF_ASSOCIATIONS, typedKey);
    return new Association(
        old.cluster(),
        old.account(),
        old.user(),
        old.partition(),
        old.parent(),
        !key.matches("Fairshare|Share")
            ? old.shares()
            : value.equalsIgnoreCase("parent") ? Association.SHARES_OF_PARENT : Names.number(value),
        key.equals("Priority") ? Names.number(value) : old.priority(),
        changed(old.limits(), key));
  }

  /** Only the resources that are named change, and -1 takes a limit away. */
  private List<Limit> changed(List<Limit> old, String key) {
    if (!LimitListings.isModelled(key)) {
      return old;
    }
    SlurmScheduling slurm = site.scheduler().slurm();
    if (slurm != null && SlurmConf.of(slurm.stated()).ignoresLimits()) {
      throw new UserError(
          "AccountingStorageEnforce lacks 'limits', so this Slurm would hold no job to it.");
    }
    LimitListings listings = new LimitListings();
    List<Limit> named = listings.limits(key, value.replaceAll("(^|=)-1(?=,|$)", "$10"));
    if (named.isEmpty() || !listings.unmodelled().isEmpty()) {
      throw new UserError(
          "Limits are modelled on cpu, mem, node and gres/gpu, and written as in gres/gpu=32; -1"
              + " takes one away.");
    }
    return Stream.concat(
            old.stream().filter(limit -> named.stream().noneMatch(limit::isSameSetting)),
            listings.limits(key, value).stream())
        .toList();
  }

  private static <T> List<T> listed(List<T> rows, String entity) {
    if (rows.isEmpty()) {
      throw new UserError(
          "Today's values are not known. Put what 'sacctmgr -P show "
              + entity
              + "' prints beside the log.");
    }
    return rows;
  }

  private UsageLimits limits() {
    return site.rules().limits();
  }

  private Site with(UsageLimits limits) {
    return site.with(site.rules().with(limits));
  }
}
