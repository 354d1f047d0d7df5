package dev.headroom.ingest.read;

import static java.util.Objects.requireNonNull;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.format.ForeignLogs;
import dev.headroom.ingest.format.Format;
import dev.headroom.ingest.record.LogReader;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.ReadOptions;
import dev.headroom.ingest.site.SiteFile;
import dev.headroom.ingest.source.FileEvidence;
import dev.headroom.ingest.source.Head;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.source.Sources;
import dev.headroom.ingest.text.AmbiguousValue;
import dev.headroom.ingest.text.JsonRecords;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads every log in a piece. A fault of the input ends the reading and goes into the report. */
public final class PieceReader implements Closeable {
  private static final String LFS_POINTER = "version https://git-lfs";

  private final Piece piece;
  private final ReadOptions options;
  private final FileEvidence evidence;
  private final Consumer<LogRecord> out;
  private final List<SourceSink> sinks = new ArrayList<>();
  private final List<String> passedOver = new ArrayList<>();
  private @Nullable Sources sources;
  private String name;
  private LogReader reader = LogReader.EMPTY;
  private @Nullable String failure;
  private boolean unsettled;

  public PieceReader(Piece piece, ReadOptions options, Consumer<LogRecord> out) {
    this(piece, options, out, false);
  }

  private PieceReader(
      Piece piece, ReadOptions options, Consumer<LogRecord> out, boolean maySearchFile) {
    evidence = new FileEvidence(piece.answers(), maySearchFile);
    this.piece = piece;
    this.options = options;
    this.out = out;
    name = piece.name();
  }

  /**
   * Reads a split that stopped at a question about its file, and gives the answers that it needs.
   */
  public static Map<String, String> settle(Piece piece, ReadOptions options) throws IOException {
    try (PieceReader reader = new PieceReader(piece, options, record -> {}, true)) {
      while (reader.advance()) {
        // Only the answers matter.
      }
      return reader.evidence.answers();
    }
  }

  /** Reads a little more, and says whether anything may be left. */
  public boolean advance() {
    try {
      return reader.advance() || openNext();
    } catch (FileEvidence.UnsettledException e) {
      unsettled = true;
    } catch (UserError e) {
      failure = e.getMessage();
    } catch (AmbiguousValue e) {
      failure = UserError.at(name, reader.line(), requireNonNull(e.getMessage())).getMessage();
    } catch (CharacterCodingException e) {
      failure =
          name
              + ": the file is not "
              + Objects.requireNonNullElse(options.encoding(), "UTF-16")
              + " text throughout, or is cut short. Give its encoding with --encoding, or save it"
              + " as UTF-8.";
    } catch (IOException | UncheckedIOException e) {
      Throwable cause = e instanceof UncheckedIOException ? requireNonNull(e.getCause()) : e;
      String evidence = Objects.requireNonNullElse(cause.getMessage(), "it ends too early");
      failure =
          UserError.at(
                  name,
                  Math.max(1, reader.line()),
                  "the file is damaged or cut short (" + evidence + "). Download or copy it again.")
              .getMessage();
    }
    return false;
  }

  public PieceReport report() {
    List<Origin> origins = sinks.stream().flatMap(sink -> sink.origins().stream()).toList();
    return new PieceReport(
        piece.input(),
        piece.split() == null ? 0 : piece.split().offset(),
        origins,
        passedOver,
        failure,
        unsettled);
  }

  @Override
  public void close() throws IOException {
    if (sources != null) {
      sources.close();
    }
  }

  private boolean openNext() throws IOException {
    if (sources == null) {
      sources = new Sources(piece.name(), piece.location(), piece.split(), options.charset());
    }
    reader = LogReader.EMPTY;
    name = piece.name();
    Source source = sources.next();
    if (source == null) {
      if (piece.named() && sinks.isEmpty()) {
        throw new UserError(
            passedOver.isEmpty()
                ? name + ": the archive is empty. Give a job log."
                : name + ": the archive holds no job log. " + passedOver.get(0));
      }
      return false;
    }
    name = source.name();
    source = piece.split() == null ? source : source.with(evidence);
    Optional<Format> format = Format.of(source, options);
    if (format.isPresent()) {
      open(source, format.get());
      return true;
    }
    try {
      refuseWhatIsNoLog(source);
      ForeignLogs.refuse(source);
      if (!SiteFile.Kind.of(source.head()).isEmpty()) {
        throw new UserError(
            source.name()
                + ": this tells of the cluster, and is no log. It is read where it lies unpacked"
                + " beside the log.");
      }
      open(source, Format.fallback(options));
    } catch (UserError e) {
      if (piece.named() && !source.place().inArchive()) {
        throw e;
      }
      passedOver.add(requireNonNull(e.getMessage()));
    }
    return true;
  }

  private void open(Source source, Format format) throws IOException {
    SourceSink sink = new SourceSink(source, format, piece.input(), out);
    reader = format.rules().open(source, options, sink);
    sinks.add(sink);
  }

  private static void refuseWhatIsNoLog(Source source) {
    Head head = source.head();
    if (head.isEmpty() || head.text().strip().matches("\\[\\s*]")) {
      throw UserError.at(
          source.name(),
          1,
          "the file is empty. Export the log again, and check that the export covers some jobs.");
    }
    if (head.firstLine().startsWith(LFS_POINTER)) {
      throw UserError.at(
          source.name(),
          1,
          "this is a Git LFS pointer, not the file that it stands for. Run 'git lfs pull' in that"
              + " clone, or download the file itself.");
    }
    if (head.hasEndlessLine() && !head.isParquet() && !JsonRecords.isJson(head)) {
      throw UserError.at(
          source.name(),
          1,
          "the first line is longer than the limit of "
              + Words.count(Head.BYTES)
              + " bytes for a header. Check that this is a job log.");
    }
  }
}
