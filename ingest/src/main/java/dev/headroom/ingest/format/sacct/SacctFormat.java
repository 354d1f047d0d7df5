package dev.headroom.ingest.format.sacct;

import dev.headroom.data.user.UserError;
import dev.headroom.ingest.format.table.Field;
import dev.headroom.ingest.record.LogReader;
import dev.headroom.ingest.record.ReadOptions;
import dev.headroom.ingest.record.RecordSink;
import dev.headroom.ingest.source.Head;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.text.Dialect;
import dev.headroom.ingest.text.Header;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** sacct's text: parsable, with or without a header, in fixed width, or saved again as CSV. */
public final class SacctFormat extends SlurmFormat {
  /** What XDMoD has had sites export over the years, with no header. The newest comes first. */
  private static final List<List<String>> XDMOD =
      Stream.of("qos,account|reqtres", "account|reqgres,reqtres", "account|reqtres")
          .map(
              differing ->
                  ("jobid,jobidraw,cluster,partition,"
                          + differing.replace(
                              "|",
                              ",group,gid,user,uid,submit,eligible,start,end,elapsed,exitcode,state,nnodes,ncpus,reqcpus,reqmem,")
                          + ",alloctres,timelimit,nodelist,jobname")
                      .split(","))
          .map(List::of)
          .toList();

  private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]+");
  private static final int MOST_TITLE_LINES = 10;
  private static final int LONGEST_DELIMITER = 20;

  /** Columns that only Slurm has. */
  private static final Set<String> TELLING =
      Set.of(
          "alloctres",
          "reqtres",
          "allocgres",
          "alloccpus",
          "ncpus",
          "elapsedraw",
          "jobidraw",
          "timelimitraw");

  @Override
  public boolean recognises(Source source, ReadOptions options) {
    return header(source.head(), options).isPresent();
  }

  @Override
  public LogReader open(Source source, ReadOptions options, RecordSink sink) {
    Header header =
        header(source.head(), options)
            .orElseThrow(
                () ->
                    UserError.at(
                        source.name(),
                        1,
                        "no line names sacct's columns. If it was exported with --noheader, name"
                            + " them in order with --columns, as given to sacct's --format."));
    return new SacctReader(source, header, new SacctColumns(header.names()), options, sink);
  }

  @Override
  public boolean splitsByLine(Head head, ReadOptions options) {
    return header(head, options)
        .filter(header -> !SacctReader.mayBreakLines(header, new SacctColumns(header.names())))
        .isPresent();
  }

  @Override
  public Optional<Header> delimitedHeader(Source source, ReadOptions options) {
    return header(source.head(), options);
  }

  private static Optional<Header> header(Head head, ReadOptions options) {
    if (!options.table().columns().isEmpty() && options.format() == null) {
      return Optional.empty();
    }
    // sacct quotes nothing, and job names hold quotes. Other separators come from a spreadsheet.
    List<Dialect> dialects =
        Stream.of(ownDelimiters(head), Stream.of(new Dialect("|")), Dialect.candidates().stream())
            .flatMap(some -> some)
            .toList();
    return FixedWidth.header(head)
        .filter(header -> isSacct(header.names()))
        .or(() -> Header.find(head, dialects, SacctFormat::isSacct))
        .or(() -> statedHeader(head, options.sacctColumns()))
        .or(
            () ->
                XDMOD.stream()
                    .filter(layout -> fitsXdmod(head, layout))
                    .findFirst()
                    .map(layout -> new Header(new Dialect("|"), 0, layout)));
  }

  /**
   * What {@code --delimiter} may have been: the text between two names of columns that stands
   * between all of them.
   */
  private static Stream<Dialect> ownDelimiters(Head head) {
    return head.lines().stream()
        .limit(MOST_TITLE_LINES)
        .flatMap(
            line ->
                Arrays.stream(SacctColumns.knownName().split(line))
                    .filter(
                        gap ->
                            gap.length() <= LONGEST_DELIMITER
                                && !gap.contains("\"")
                                && !gap.strip().matches("[,;|]?"))
                    .collect(Collectors.groupingBy(gap -> gap, Collectors.counting()))
                    .entrySet()
                    .stream()
                    .filter(gap -> gap.getValue() > 1)
                    .map(Map.Entry::getKey)
                    .min(Comparator.comparing(String::length).thenComparing(gap -> gap))
                    .stream())
        .map(Dialect::new);
  }

  /**
   * With no header, the separator is a run of punctuation that stands between all cells, or else a
   * bar or a comma.
   */
  private static Optional<Header> statedHeader(Head head, List<String> names) {
    String line = head.firstLine();
    return PUNCTUATION
        .matcher(line)
        .results()
        .limit(names.size() * 10L)
        .map(MatchResult::group)
        .filter(
            run ->
                run.length() > 1
                    && !run.matches("\\|+")
                    && line.split(Pattern.quote(run), -1).length >= names.size())
        .min(Comparator.comparing(String::length))
        .or(() -> Optional.of("|").filter(line::contains))
        .or(() -> Optional.of(",").filter(comma -> line.contains("cpu=")))
        .filter(separator -> !names.isEmpty())
        .map(separator -> new Header(new Dialect(separator), 0, names));
  }

  /** The layouts differ in where the submit time and the time limit stand. */
  private static boolean fitsXdmod(Head head, List<String> layout) {
    return head.lines().stream()
        .limit(MOST_TITLE_LINES)
        .map(new Dialect("|")::split)
        .anyMatch(
            cells ->
                cells.length >= layout.size()
                    && cells[1].matches("\\d+")
                    && cells[layout.indexOf("uid")].matches("\\d*")
                    && cells[layout.indexOf("submit")].matches("\\d{4}-\\d\\d-\\d\\dT.*")
                    && cells[layout.indexOf("timelimit")].matches(
                        "[\\d-]+:[\\d:]+|UNLIMITED|Partition_Limit|INVALID"));
  }

  private static boolean isSacct(List<String> names) {
    List<String> keys = Header.keys(names);
    // Names that keep their quotes were split in the wrong dialect.
    if (names.stream().anyMatch(name -> name.startsWith("\""))) {
      return false;
    }
    boolean tableOfJobs = !keys.contains("alloctres") && Field.GPUS.isAmong(keys);
    return !tableOfJobs
        && (keys.contains("jobid")
            || keys.contains("jobidraw")
            || keys.contains("alloctres")
            || keys.contains("allocgres"))
        && !Collections.disjoint(keys, TELLING);
  }
}
