package dev.headroom.cli.command;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headroom.data.io.Location;
import dev.headroom.data.store.OutputFolder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a command ended. In cluster mode its exit status does not reach the caller, so it is left in
 * the output folder.
 *
 * @param name the application's name, from spark-submit
 * @param status null while the command runs, and for good if it is killed
 */
record Outcome(String name, String time, @Nullable Integer status) {
  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  static void write(Location folder, @Nullable Integer status) throws IOException {

    try (OutputStream out = folder.resolve(OutputFolder.OUTCOME).create()) {
      out.write(
          JSON.writeValueAsBytes(
              new Outcome(
                  System.getProperty("spark.app.name", ""),
                  Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
                  status)));
    }
  }

  static Optional<Outcome> read(Location folder) throws IOException {
    Location file = folder.resolve(OutputFolder.OUTCOME);
    if (!file.exists()) {
      return Optional.empty();
    }
    try (InputStream in = file.open()) {
      return Optional.of(JSON.readValue(in, Outcome.class));
    }
  }
}
