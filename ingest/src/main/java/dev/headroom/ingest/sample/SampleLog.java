package dev.headroom.ingest.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.headroom.data.io.FileScanner;
import dev.headroom.data.io.Location;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.source.InputFile;
import dev.headroom.ingest.source.Inputs;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * Writes the sample, with the retries and defects that the real Philly log has, and with an account
 * for each job.
 */
public final class SampleLog {
  private static final String NAME = "synthetic-sample.json";
  private static final long SEED = 1;
  private static final int GPUS_A_MACHINE = 8;
  private static final LocalDateTime FIRST_DAY = LocalDateTime.of(2025, 3, 1, 0, 0);
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);
  private static final List<String> ACCOUNTS = List.of("product", "science", "teaching");
  private static final int[] SMALL = {1, 2, 4, 8};

  private static final List<SamplePool> POOLS =
      List.of(
          new SamplePool(
              "vision", 96, 0.7, 3_000, SMALL, new double[] {0.45, 0.2, 0.2, 0.15}, 16, 25, false),
          new SamplePool(
              "speech", 48, 0.55, 1_400, SMALL, new double[] {0.5, 0.25, 0.15, 0.1}, 8, 10, false),
          new SamplePool(
              "research",
              192,
              0.11,
              2_600,
              SMALL,
              new double[] {0.7, 0.15, 0.1, 0.05},
              128,
              1,
              false),
          new SamplePool(
              "language",
              256,
              0.6,
              4_200,
              new int[] {1, 2, 4, 8, 16, 32},
              new double[] {0.42, 0.18, 0.16, 0.16, 0.06, 0.02},
              224,
              5,
              true),
          new SamplePool(
              "robotics",
              40,
              0.5,
              700,
              new int[] {2, 4, 8},
              new double[] {0.3, 0.4, 0.3},
              24,
              4,
              false),
          new SamplePool(
              "interns", 8, 0.3, 40, new int[] {1, 2}, new double[] {0.8, 0.2}, 4, 2, false));

  // The algorithm of java.util.Random is fixed by its specification.
  private final Random random = new Random(SEED);
  private final JsonGenerator json;
  private int written;

  private SampleLog(JsonGenerator json) {
    this.json = json;
  }

  /**
   * Writes the sample into a folder, ready to be read like any other logs. That of its small site
   * is one of them if this is that site.
   */
  public static List<InputFile> writeTo(Location folder, Site site) throws IOException {
    Location file = folder.resolve(NAME);
    try (JsonGenerator json = new JsonFactory().createGenerator((OutputStream) file.create())) {
      new SampleLog(json).write();
    }
    Inputs inputs = new Inputs();
    inputs.add(NAME, file);
    if (SampleSite.isIn(site)) {
      Location siteLog = folder.resolve(SampleSiteLog.NAME);
      try (Writer out = new OutputStreamWriter(siteLog.create(), UTF_8)) {
        SampleSiteLog.write(out, new Random(SEED));
      }
      inputs.add(SampleSiteLog.NAME, siteLog);
    }
    return inputs.survey(FileScanner.HERE, Long.MAX_VALUE);
  }

  /** The jobs that a pool of the sample has under another seed; none if it has no such pool. */
  public static List<SamplePool.Run> underSeed(String pool, long seed) {
    return POOLS.stream()
        .filter(known -> known.name().equals(pool))
        .flatMap(known -> known.runs(new Random(seed)).stream())
        .toList();
  }

  private void write() throws IOException {
    json.writeStartArray();
    for (SamplePool pool : POOLS) {
      for (SamplePool.Run run : pool.runs(random)) {
        json.writeRaw('\n');
        writeJob(pool, run);
      }
    }
    json.writeEndArray();
  }

  private void writeJob(SamplePool pool, SamplePool.Run run) throws IOException {
    double fate = run.gpus() == pool.largeSize() ? 1 : random.nextDouble();
    json.writeStartObject();
    json.writeStringField("status", fate < 0.02 ? "Killed" : fate < 0.08 ? "Failed" : "Pass");
    json.writeStringField("vc", pool.name());
    json.writeStringField("jobid", String.format(Locale.ROOT, "synthetic_%05d", ++written));
    int user = 1 + random.nextInt(12);
    json.writeStringField("user", pool.name() + "-" + user);
    json.writeStringField("account", account(user));
    json.writeStringField("submitted_time", time(run.submit()));
    json.writeArrayFieldStart("attempts");
    if (fate >= 0.08) {
      writeAttempt(run.gpus(), time(run.start()), time(run.end()));
    } else if (fate >= 0.025) {
      long failure =
          run.start()
              + (long) ((double) (run.end() - run.start()) * (0.5 + random.nextDouble() / 2));
      writeAttempt(run.gpus(), time(run.start()), time(failure));
      writeAttempt(run.gpus(), time(Math.min(failure + 10, run.end())), time(run.end()));
    } else if (fate >= 0.022) {
      writeAttempt(run.gpus(), "None", time(run.end()));
    } else if (fate >= 0.02) {
      writeAttempt(run.gpus(), time(run.end()), time(run.start()));
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void writeAttempt(int gpus, String start, String end) throws IOException {
    json.writeStartObject();
    json.writeStringField("start_time", start);
    json.writeStringField("end_time", end);
    json.writeArrayFieldStart("detail");
    for (int first = 0; first < gpus; first += GPUS_A_MACHINE) {
      json.writeStartObject();
      json.writeStringField("ip", "m" + first / GPUS_A_MACHINE);
      json.writeArrayFieldStart("gpus");
      for (int gpu = 0; gpu < Math.min(GPUS_A_MACHINE, gpus - first); gpu++) {
        json.writeString("gpu" + gpu);
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  static String account(int user) {
    return ACCOUNTS.get(user % ACCOUNTS.size());
  }

  static String isoTime(long seconds) {
    return time(seconds).replace(' ', 'T');
  }

  private static String time(long seconds) {
    return FIRST_DAY.plusSeconds(seconds).format(TIME);
  }
}
