package dev.headroom.ingest.format.table;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.ReadOptions;
import dev.headroom.ingest.record.RecordSink;
import dev.headroom.ingest.record.RowsReader;
import dev.headroom.ingest.slurm.Hostlist;
import dev.headroom.ingest.slurm.Tres;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.tables.SkipReason;
import dev.headroom.ingest.text.BadValue;
import dev.headroom.ingest.text.Cells;
import dev.headroom.ingest.text.Conventions;
import dev.headroom.ingest.text.DayNumbers;
import dev.headroom.ingest.text.FirstRows;
import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a record of each row of a table of jobs. */
final class TableReader extends RowsReader {

  private static final Pattern NUMBERED_RESOURCES = Pattern.compile(",?\\d+=\\d");
  private static final Pattern NAMED_RESOURCES =
      Pattern.compile("(billing|cpu|mem|node)=|gres[:/]|(gpu|shard|mps):");

  private final Layout layout;
  private final long headerLine;
  private final boolean rowPerJob;
  private final boolean idIsFirst;
  private final boolean hasPools;
  private final @Nullable Product gpusProduct;
  private final String idPrefix;
  private final int[] columns;
  private final int width;
  private final String gpusHeading;
  private final Conventions conventions;
  private final DayNumbers dayNumbers;
  private final RowTimes times;

  TableReader(Source source, TableFormat.Shape shape, ReadOptions options, RecordSink sink)
      throws IOException {
    super(source, shape.rows().apply(source), sink);
    layout = shape.layout();
    headerLine = shape.headerLine();
    rowPerJob = options.table().rowPerJob();
    idIsFirst = layout.column(Field.JOB_ID) == 0;
    FirstRows first = FirstRows.of(source, shape.rows());
    layout.settle(first);
    hasPools = layout.has(Field.POOL);
    gpusProduct = layout.product(Field.GPUS);
    UnreadColumns.report(layout, first, sink.findings());
    idPrefix =
        Dataset.of(source)
            .map(
                dataset ->
                    Stream.concat(dataset.columns().values().stream(), Stream.of(source.stem()))
                        .collect(Collectors.joining("/", "", ":")))
            .orElse(layout.has(Field.JOB_ID) ? "row " : "");
    columns = Arrays.stream(Field.values()).mapToInt(layout::column).toArray();
    width = layout.header().size();
    gpusHeading = layout.names().get(layout.column(Field.GPUS));
    int[] valued =
        layout.columns(
            Field.GPUS,
            Field.SUBMIT_TIME,
            Field.ELIGIBLE_TIME,
            Field.START_TIME,
            Field.END_TIME,
            Field.WAIT,
            Field.DURATION,
            Field.TIME_LIMIT);
    conventions =
        new Conventions(source, shape.rows(), valued, shape.pointIsUsual(), options.conventions());
    dayNumbers =
        new DayNumbers(
            conventions,
            layout.columns(
                Stream.of(Field.SUBMIT_TIME, Field.ELIGIBLE_TIME, Field.START_TIME, Field.END_TIME)
                    .filter(
                        field ->
                            layout.statedUnit(field).isEmpty() && layout.product(field) == null)
                    .toArray(Field[]::new)));
    times = new RowTimes(layout, first, conventions, sink.findings());
  }

  @Override
  protected void read(String[] row, LogRecord record) {
    String id = cell(row, Field.JOB_ID);
    record.ownJob = rowPerJob || id.isEmpty();
    TableJobs.setId(record, id.isEmpty() ? idPrefix + (rowNumber() - headerLine) : id);
    if (isHeaderOrTotal(row)) {
      record.skip(SkipReason.HEADER);
      return;
    }
    if (!hasCells(row, width, record)) {
      return;
    }
    if (hasPools) {
      record.setPool(cell(row, Field.POOL));
    }
    record.user = cell(row, Field.USER);
    record.status = cell(row, Field.STATUS);
    record.account = cell(row, Field.ACCOUNT);
    record.qos = cell(row, Field.QOS);
    String nodeList = cell(row, Field.NODE_LIST);
    record.nodeList =
        nodeList.contains("[") && !nodeList.contains(":") && Hostlist.ofJob(nodeList).isEmpty()
            ? ""
            : nodeList;
    record.model = cell(row, Field.MODEL);
    record.nodes = nodeCount(cell(row, Field.NODES));

    readGpus(
        gpusProduct == null
            ? cell(row, Field.GPUS)
            : gpusProduct.value(factor -> layout.cell(row, factor), conventions.numbers()),
        record);
    dayNumbers.refuse(row);
    times.read(row, record);
  }

  /** A number, or a list of resources as Slurm writes it. */
  private void readGpus(String cell, LogRecord record) {
    Tres resources = Tres.EMPTY;
    if (cell.indexOf('=') < 0 && cell.indexOf(':') < 0) {
      record.milliGpus = gpus(cell, conventions.numbers());
    } else if (NUMBERED_RESOURCES.matcher(cell).lookingAt()) {
      throw UserError.at(
          source.name(),
          line(),
          "the column "
              + Words.quote(gpusHeading)
              + " gives Slurm's resources by number, and does not say which number is the GPU."
              + " Export the jobs with sacct, which names them.");
    } else if (NAMED_RESOURCES.matcher(cell).lookingAt()) {
      resources = Tres.parse(cell);
      record.milliGpus = resources.amount(Resource.GPU) * JobRow.MILLI;
      record.gpuType = resources.gpuType();
      record.nodes = record.nodes > 0 ? record.nodes : resources.nodes();
    } else {
      throw new BadValue(cell, "a number of GPUs");
    }
    if (record.milliGpus == 0) {
      resources.skipWithoutGpus(record, sink.findings());
    }
  }

  private boolean isHeaderOrTotal(String[] row) {
    if (cell(row, Field.GPUS).equals(gpusHeading)) {
      return true;
    }
    boolean timeless =
        Cells.isMissing(cell(row, Field.SUBMIT_TIME))
            && Cells.isMissing(cell(row, Field.START_TIME));
    boolean mayBeLabel =
        !row[0].isEmpty() && Character.isLetter(row[0].charAt(0)) && (timeless || idIsFirst);
    return mayBeLabel && Cells.isTotalLabel(row[0]);
  }

  @SuppressWarnings("EnumOrdinal") // The columns were listed in the order of the fields.
  private String cell(String[] row, Field field) {
    return layout.cell(row, columns[field.ordinal()]);
  }
}
