package dev.headroom.ingest.sacctmgr;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.rules.Association;
import dev.headroom.ingest.rules.Limit;
import dev.headroom.ingest.rules.Qos;
import dev.headroom.ingest.slurm.Tres;
import dev.headroom.ingest.tables.JobRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Reads the listings of QOSs and associations, and notes the limits in them that are not modelled.
 */
public final class LimitListings {
  private static final long MINUTE_MILLIS = 60_000;

  /** The name of a column that holds a limit, as sacctmgr prints it or as it is asked for. */
  private static final Pattern COLUMN =
      Pattern.compile("(grp|max)(jobs|tres|tresrunmins)(|pu|peruser|pa|peraccount|perjob|pj)");

  /** These keep a job waiting too, and rest on use before the log began. */
  private static final Map<String, String> BUDGETS =
      Map.of("grptresmins", "GrpTRESMins", "grpwall", "GrpWall");

  private final Set<String> unmodelled = new TreeSet<>();

  public List<Qos> qos(String file) throws IOException {
    List<Qos> all = new ArrayList<>();
    Listing.QOS.read(
        file,
        row ->
            all.add(
                new Qos(
                    row.get("name"),
                    row.list("preempt"),
                    row.get("preemptmode").replaceFirst("(?i)^cluster$", ""),
                    row.list("flags").stream().anyMatch("OverPartQOS"::equalsIgnoreCase),
                    number(row.get("priority"), 0),
                    limits(row))));
    return all;
  }

  public List<Association> associations(String file) throws IOException {
    List<Association> all = new ArrayList<>();
    Listing.ASSOCIATIONS.read(
        file,
        row ->
            all.add(
                new Association(
                    row.get("cluster"),
                    row.get("account"),
                    row.get("user"),
                    row.get("partition"),
                    row.get("parname", "parentname"),
                    shares(row.get("share", "fairshare")),
                    number(row.get("priority"), 0),
                    limits(row))));
    Set<String> withMembers =
        all.stream()
            .map(one -> one.user().isEmpty() ? one.parent() : one.account())
            .collect(Collectors.toSet());
    if (all.stream().allMatch(one -> one.parent().isEmpty())) {
      all.stream()
          .filter(
              one ->
                  !withMembers.contains(one.account()) && !one.account().equals(Association.ROOT))
          .filter(one -> one.limits().stream().anyMatch(limit -> limit.per() == Limit.Per.GROUP))
          .forEach(
              one ->
                  unmodelled.add(
                      "those of any accounts under "
                          + one.account()
                          + " (the listing lacks ParentName)"));
    }
    return all;
  }

  /**
   * The limits that one cell of a column sets, as in {@code MaxTRESPerUser} and {@code
   * gres/gpu=32}.
   */
  public List<Limit> limits(String column, String cell) {
    return limits(new Listing.Row(List.of(column.toLowerCase(Locale.ROOT)), new String[] {cell}));
  }

  /** Whether a column holds a limit that jobs are checked against. */
  public static boolean isModelled(String column) {
    return COLUMN.matcher(column.toLowerCase(Locale.ROOT)).matches();
  }

  public static long shares(String cell) {
    return cell.equalsIgnoreCase("parent") ? Association.SHARES_OF_PARENT : number(cell, 1);
  }

  /** Takes the value of an empty cell. */
  public static long number(String cell, long usual) {
    if (!cell.matches("|-1|\\d{1,10}(\\.0+)?")) {
      throw new UserError(Words.quote(cell) + " is no whole number");
    }
    return cell.isEmpty() || cell.equals("-1") ? usual : (long) Double.parseDouble(cell);
  }

  /** What the files so far have set, and no job is checked against. */
  public Set<String> unmodelled() {
    return unmodelled;
  }

  private List<Limit> limits(Listing.Row row) {
    List<Limit> limits = new ArrayList<>();
    for (String key : row.keys()) {
      String cell = row.get(key);
      Matcher column = COLUMN.matcher(key);
      if (cell.isEmpty() || cell.equals("-1")) {
        continue;
      }
      if (BUDGETS.containsKey(key)) {
        unmodelled.add(BUDGETS.get(key));
      } else if (column.matches() && column.group(2).equals("jobs")) {
        limits.add(new Limit(per(column), Limit.Counted.JOBS, "", false, count(cell)));
      } else if (column.matches()) {
        row.list(key).forEach(entry -> resource(entry, column).ifPresent(limits::add));
      }
    }
    return limits;
  }

  private static Limit.Per per(Matcher column) {
    if (column.group(1).equals("grp")) {
      return Limit.Per.GROUP;
    }
    return switch (column.group(3)) {
      case "pu", "peruser" -> Limit.Per.USER;
      case "pa", "peraccount" -> Limit.Per.ACCOUNT;
      default -> column.group(2).equals("jobs") ? Limit.Per.USER : Limit.Per.JOB;
    };
  }

  private Optional<Limit> resource(String entry, Matcher column) {
    String[] pair = entry.split("=", -1);
    if (pair.length != 2) {
      throw new UserError(Words.quote(entry) + " is no limit such as gres/gpu=16");
    }
    String[] name = pair[0].strip().split(":", 2);
    Limit.Counted counted =
        switch (name[0].toLowerCase(Locale.ROOT)) {
          case "gres/gpu" -> Limit.Counted.GPUS;
          case "cpu" -> Limit.Counted.CPUS;
          case "mem" -> Limit.Counted.MEMORY;
          case "node" -> Limit.Counted.NODES;
          default -> null;
        };
    if (pair[1].strip().equals("-1")) {
      return Optional.empty();
    }
    if (counted == null) {
      unmodelled.add("those on " + name[0]);
      return Optional.empty();
    }
    boolean booked = column.group(2).equals("tresrunmins");
    double most =
        (double) (counted == Limit.Counted.MEMORY ? megabytes(pair[1]) : count(pair[1]))
            * (double) (counted == Limit.Counted.GPUS ? JobRow.MILLI : 1)
            * (double) (booked ? MINUTE_MILLIS : 1);
    return Optional.of(
        new Limit(
            per(column),
            counted,
            name.length > 1 ? name[1] : "",
            booked,
            (long) Math.min(most, Long.MAX_VALUE / 2.0)));
  }

  private static long megabytes(String text) {
    return Tres.megabytes(text.strip())
        .orElseThrow(() -> new UserError(Words.quote(text) + " is no amount of memory"));
  }

  private static long count(String text) {
    if (!text.strip().matches("\\d{1,15}(\\.0+)?")) {
      throw new UserError("the limit " + Words.quote(text) + " is no whole number");
    }
    return (long) Double.parseDouble(text);
  }
}
