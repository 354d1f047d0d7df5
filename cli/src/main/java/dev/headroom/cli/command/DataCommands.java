package dev.headroom.cli.command;

import dev.headroom.data.catalog.PublicTrace;
import dev.headroom.data.catalog.RemoteFile;
import dev.headroom.data.catalog.TraceCache;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Grid;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** The catalogue of public traces. */
@Command(name = "data", description = "Lists, downloads and verifies the public traces.")
@SuppressWarnings("NullAway.Init") // picocli fills in the parent.
final class DataCommands {
  @ParentCommand Headroom root;

  @Command(name = "list", description = "Shows each trace with its address, licence and citation.")
  int list() {
    TraceCache cache = root.session().cache();
    Document page = new Document();
    for (PublicTrace trace : PublicTrace.values()) {
      page.paragraph(Words.label(trace) + ": " + trace.title())
          .item("Licence: " + trace.licence() + ". Cite: " + trace.citation() + ".");
      for (RemoteFile file : trace.files()) {
        page.item(
            file.url()
                + " ("
                + (Files.exists(cache.path(trace, file)) ? "cached; " : "")
                + "SHA-256 "
                + Objects.requireNonNullElse(file.sha256(), "not published")
                + ")");
      }
    }
    root.session()
        .print(page.paragraph("The cache is " + cache.root() + ". A name can be given as INPUT."));
    return Headroom.DONE;
  }

  @Command(name = "fetch", description = "Downloads traces into the cache, and prints their files.")
  int fetch(
      @Parameters(paramLabel = "NAME", arity = "1..*", description = "Names from 'data list'.")
          List<PublicTrace> traces)
      throws IOException {
    for (PublicTrace trace : traces) {
      root.session().cache().fetch(trace).forEach(file -> root.session().print(file + "\n"));
    }
    return Headroom.DONE;
  }

  @Command(
      name = "verify",
      description =
          "Checks cached files. Exits with 3 if one is damaged, or one of a named trace is"
              + " missing.")
  int verify(
      @Parameters(paramLabel = "NAME", arity = "0..*", description = "Default: all.")
          @Nullable List<PublicTrace> named)
      throws IOException {
    record Checked(PublicTrace trace, RemoteFile file, TraceCache.State state) {}
    List<Checked> files = new ArrayList<>();
    boolean failed = false;
    for (PublicTrace trace : named == null ? List.of(PublicTrace.values()) : named) {
      for (RemoteFile file : trace.files()) {
        TraceCache.State state = root.session().cache().verify(trace, file);
        failed |= named == null ? state == TraceCache.State.DAMAGED : !state.isUsable();
        files.add(new Checked(trace, file, state));
      }
    }
    Grid<Checked> table =
        new Grid<>(files)
            .text("Trace", row -> Words.label(row.trace()))
            .text("File", row -> row.file().name())
            .text("State", row -> row.state().meaning());
    root.session()
        .print(
            new Document()
                .table(table)
                .paragraph(failed ? "'headroom data fetch NAME' downloads a trace again." : ""));
    return failed ? Headroom.CHECK_FAILED : Headroom.DONE;
  }
}
