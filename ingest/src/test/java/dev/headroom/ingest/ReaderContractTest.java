package dev.headroom.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.data.user.UserError;
import dev.headroom.ingest.assemble.TraceSummary;
import dev.headroom.ingest.assemble.Warnings;
import dev.headroom.ingest.tables.NoteRow;
import dev.headroom.ingest.tables.TraceRow;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What must hold for the sample of every format. */
@ParameterizedClass
@ValueSource(
    strings = {
      "philly.json",
      "philly.jsonl",
      "pai_task_table.csv",
      "pai_sample.csv",
      "table.csv",
      "sacct.txt",
      "sacct.json",
      "jobcomp.log",
      "pbs.log",
      "log.swf",
      "workloads.json"
    })
record ReaderContractTest(String name) {
  private static final int MUTATIONS = 250;
  private static final List<String> JUNK =
      List.of(
          "\"",
          ",",
          "|",
          ";",
          "\n",
          "\r",
          "\0",
          "{",
          "]",
          "-",
          ".",
          ":",
          "e",
          " ",
          "=",
          "+",
          "null",
          "NaN",
          "9e99",
          "99999999999999999999",
          "\u00a0",
          "\\",
          "-1",
          "0");

  private byte[] bytes() {
    return Ingested.sample(name).getBytes(UTF_8);
  }

  private static void assertAccountedFor(Ingested read) {
    TraceRow trace = read.trace();
    assertThat(trace.recordsRead()).isEqualTo(trace.recordsUsed() + trace.recordsSkipped());
    assertThat(
            read.traces().stream().mapToLong(summary -> summary.row(false).recordsSkipped()).sum())
        .isEqualTo(read.skipped().size());
    assertThat(read.jobs()).allMatch(job -> job.runMs() >= 0 && job.milliGpuMs() >= 0);
    // A sentence that was made from a missing value has this word outside the user's quoted text.
    assertThat(read.traces())
        .flatMap(summary -> Warnings.of(summary, List.of()))
        .extracting(NoteRow::note)
        .noneMatch(warning -> warning.replaceAll("(?s)'.*'", "").contains("null"));
    assertThat(read.traces())
        .flatMap(TraceSummary::quotas)
        .noneMatch(quota -> quota.milliGpus() < 0);
  }

  @Test
  void tinySplitsGiveTheSameRowsAndLines(@TempDir Path temp) throws IOException {
    Path file = Ingested.save(temp, name, bytes());
    Ingested whole = Ingested.of(file);
    Ingested split = Ingested.with().set(options -> options.splitBytes = 1).read(file);
    assertAccountedFor(whole);
    assertThat(split.jobs()).isNotEmpty().isEqualTo(whole.jobs());
    assertThat(split.skipped()).isEqualTo(whole.skipped());
  }

  @Test
  void everyWrappingAndEncodingGivesTheSameJobs(@TempDir Path temp) throws Exception {
    String text = Ingested.sample(name);
    Map<String, byte[]> forms =
        new TreeMap<>(
            Map.of(
                "crlf", text.replace("\n", "\r\n").getBytes(UTF_8),
                "bom", ("\uFEFF" + text).getBytes(UTF_8),
                "utf-16", text.getBytes(StandardCharsets.UTF_16),
                "utf-16le", ("\uFEFF" + text).getBytes(StandardCharsets.UTF_16LE),
                "windows-1252", text.getBytes(Charset.forName("windows-1252")),
                "empty rows", (text.replace("\n", "\n\n") + "\n").getBytes(UTF_8),
                "no last ending", text.stripTrailing().getBytes(UTF_8),
                "zip",
                    Packing.zip(
                        Map.of(
                            "../../" + name,
                            bytes(),
                            "README",
                            "About these logs".getBytes(UTF_8))),
                "tar.gz", Packing.tarGz(Map.of("logs/" + name, bytes()))));
    for (String unmarked : List.of("UTF-16LE", "UTF-16BE", "UTF-32LE")) {
      forms.put("unmarked " + unmarked, text.getBytes(unmarked));
    }
    for (String method : List.of("gz", "bzip2", "xz", "zstd")) {
      forms.put(method, Packing.compress(method, bytes()));
    }
    List<String> clean = Ingested.of(Ingested.save(temp, name, text)).contents();
    for (Map.Entry<String, byte[]> form : forms.entrySet()) {
      assertThat(Ingested.of(Ingested.save(temp, "a/b/saved", form.getValue())).contents())
          .as(form.getKey())
          .isEqualTo(clean);
    }
    assertThat(temp.toFile().list()).containsExactlyInAnyOrder(name, "a");
  }

  @Test
  void aPackedFileThatIsCutAnywhereIsRefused(@TempDir Path temp) throws Exception {
    for (byte[] packed :
        List.of(
            Packing.compress("gz", bytes()),
            Packing.compress("bzip2", bytes()),
            Packing.compress("zstd", bytes()),
            Packing.zip(Map.of(name, bytes())),
            Packing.tarGz(Map.of(name, bytes())))) {
      for (int length = packed.length - 1; length > 10; length -= 13) {
        Path file = Ingested.save(temp, "cut", Arrays.copyOf(packed, length));
        assertThatThrownBy(
                () -> Ingested.of(file),
                "%d of %d bytes, starting %x",
                length,
                packed.length,
                packed[0])
            .isInstanceOf(UserError.class)
            .hasMessageStartingWith("cut");
      }
    }
  }

  @Test
  @Timeout(120)
  void aDamagedFileGivesAnAccountedResultOrAMessage(@TempDir Path temp) throws Exception {
    int results = 0;
    for (long seed = 0; seed < MUTATIONS; seed++) {
      byte[] damaged = damage(new SplittableRandom(seed));
      try {
        assertAccountedFor(Ingested.of(Ingested.save(temp, name, damaged)));
        results++;
      } catch (UserError e) {
        assertThat(e.getMessage()).as("seed %d", seed).startsWith(name);
      } catch (RuntimeException e) {
        throw new AssertionError("seed " + seed + ":\n" + new String(damaged, UTF_8), e);
      }
    }
    assertThat(results).isBetween(1, MUTATIONS - 1);
  }

  private byte[] damage(SplittableRandom random) throws Exception {
    StringBuilder text = new StringBuilder(Ingested.sample(name));
    for (int change = random.nextInt(4); change >= 0 && text.length() > 0; change--) {
      int at = random.nextInt(text.length());
      int until = Math.min(text.length(), at + random.nextInt(12));
      switch (random.nextInt(8)) {
        case 0 -> text.setLength(at);
        case 1 -> text.delete(at, until);
        case 2 -> text.insert(random.nextInt(text.length()), text.substring(at, until));
        case 3, 4 -> text.setCharAt(at, (char) ('0' + random.nextInt(10)));
        case 5 -> text.insert(at, JUNK.get(random.nextInt(JUNK.size())));
        default -> text.replace(at, until, JUNK.get(random.nextInt(JUNK.size())));
      }
    }
    byte[] plain = text.toString().getBytes(UTF_8);
    if (random.nextInt(6) > 0) {
      return plain;
    }
    byte[] packed =
        random.nextBoolean()
            ? Packing.zip(Map.of(name, plain))
            : Packing.compress(List.of("gz", "bzip2", "xz", "zstd").get(random.nextInt(4)), plain);
    packed[random.nextInt(packed.length)] ^= (byte) (1 << random.nextInt(8));
    return packed;
  }
}
