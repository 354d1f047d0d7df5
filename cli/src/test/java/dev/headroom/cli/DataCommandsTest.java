package dev.headroom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.headroom.analysis.pool.PoolRow;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every download goes to a mirror of the test's own, on loopback. */
class DataCommandsTest {
  @TempDir Path temp;
  private final AtomicInteger requests = new AtomicInteger();
  private HttpServer server;
  private Map<String, String> environment;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext(
        "/traces/",
        exchange -> {
          requests.incrementAndGet();
          exchange.sendResponseHeaders(200, 0);
          exchange
              .getResponseBody()
              .write("job_id,gpu_num,start_time,end_time\n1,8,0,60\n".getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    environment =
        Map.of(
            "HEADROOM_CACHE",
            temp.resolve("cache").toString(),
            "HEADROOM_MIRROR",
            "http://127.0.0.1:" + server.getAddress().getPort() + "/traces");
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void aCatalogueNameIsDownloadedOnceAndThenVerifies() throws IOException {
    Cli.run(environment, null, "data", "verify", "acme").expect(3);
    assertThat(
            Cli.run(environment, temp.resolve("out"), "measure", "acme")
                .expect(0)
                .rows(PoolRow.TABLE))
        .extracting(PoolRow::trace)
        .containsExactly("trace_kalos", "trace_seren");
    assertThat(Cli.run(environment, null, "data", "fetch", "acme").expect(0).out().lines())
        .hasSize(2);
    assertThat(requests).hasValue(2);
    Cli.run(environment, null, "data", "verify").expect(0);
    Files.writeString(temp.resolve("cache/acme/trace_seren.csv"), "changed");
    assertThat(Cli.run(environment, null, "data", "verify").expect(3).out()).contains("DAMAGED");
  }

  @Test
  void aFileThatIsNotThePublishedOneIsNeverRead() {
    assertThat(Cli.run(environment, temp.resolve("out"), "run", "philly").expect(2).err())
        .contains("and the published one 2037ccf6");
    assertThat(temp.resolve("out")).doesNotExist();
  }

  @Test
  void theListGivesEachTraceItsCredit() {
    assertThat(Cli.run(environment, null, "data", "list").expect(0).prose())
        .contains(
            "philly: ", "Jeon et al.", "CC BY 4.0", "SHA-256 2037ccf6", "helios: ", "pai-sample: ");
    assertThat(requests).hasValue(0);
  }
}
