package dev.headroom.data.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.headroom.data.io.Sha256;
import dev.headroom.data.user.Progress;
import dev.headroom.data.user.UserError;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Downloads from a server of the test's own, on loopback. */
class TraceCacheTest {
  private static final byte[] BODY = "job_id,gpus\n".repeat(5_000).getBytes(UTF_8);

  @TempDir Path temp;
  private final Queue<HttpHandler> answers = new ConcurrentLinkedQueue<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private HttpServer server;
  private TraceCache cache;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.setExecutor(threads);
    server.createContext(
        "/",
        exchange -> {
          requests.add(
              exchange.getRequestURI() + " " + exchange.getRequestHeaders().getFirst("Range"));
          answers.remove().handle(exchange);
        });
    server.start();
    cache =
        new TraceCache(
            temp, "", new Downloader(Duration.ofSeconds(1), Duration.ZERO, Progress.SILENT));
  }

  @AfterEach
  void stop() {
    server.stop(0);
    threads.shutdownNow();
  }

  private RemoteFile remote(String sha256) {
    return new RemoteFile("http://127.0.0.1:" + server.getAddress().getPort() + "/log.csv", sha256);
  }

  private Path fetch(String sha256) throws IOException {
    return cache.fetch(PublicTrace.ACME, remote(sha256));
  }

  private static HttpHandler answer(int status, String header, String value, int from, int to) {
    return exchange -> {
      exchange.getResponseHeaders().add(header, value);
      exchange.sendResponseHeaders(status, BODY.length - from);
      exchange.getResponseBody().write(BODY, from, to - from);
      exchange.getResponseBody().flush();
      exchange.close();
    };
  }

  private static HttpHandler answer(int status, String header, String value) {
    return answer(status, header, value, 0, BODY.length);
  }

  private static HttpHandler whole() {
    return answer(200, "Content-Type", "text/csv");
  }

  @Test
  void aDownloadFollowsRedirectsAndIsThenServedFromTheCache() throws IOException {
    answers.addAll(List.of(answer(302, "Location", "/moved"), whole()));
    assertThat(fetch(Sha256.of(BODY))).hasBinaryContent(BODY).isEqualTo(fetch(Sha256.of(BODY)));
    assertThat(requests).containsExactly("/log.csv null", "/moved null");
  }

  @Test
  void itOutlastsAnErrorASilenceAndABreak() throws IOException {
    answers.addAll(
        List.of(
            answer(503, "Retry-After", "0"),
            exchange -> {},
            answer(200, "Content-Type", "text/csv", 0, 20_000),
            answer(206, "Content-Range", "bytes 20000-59999/60000", 20_000, BODY.length)));
    assertThat(fetch(Sha256.of(BODY))).hasBinaryContent(BODY);
    assertThat(requests).hasSize(4).endsWith("/log.csv bytes=20000-");
  }

  @Test
  void aServerThatCannotResumeSendsItAllAgain() throws IOException {
    answers.addAll(List.of(answer(200, "Content-Type", "text/csv", 0, 20_000), whole()));
    assertThat(fetch(null)).hasBinaryContent(BODY);
  }

  @ParameterizedTest
  @CsvSource({
    "404, Server, test, answered 404",
    "200, Content-Type, text/html, a web page",
    "200, Content-Type, text/csv, its SHA-256 is",
    "301, Location, file:///nothing, a redirect to"
  })
  void whatIsNotTheFileLeavesNothingBehind(
      int status, String header, String value, String message) {
    answers.add(answer(status, header, value));
    assertThatThrownBy(() -> fetch("0".repeat(64)))
        .isInstanceOf(UserError.class)
        .hasMessageContainingAll(message, "download it yourself to");
    assertThat(temp.resolve("acme")).isEmptyDirectory();
    assertThat(requests).hasSize(1);
  }

  @Test
  void aCachedFileThatChangesIsFoundOutAndFetchedAgain() throws IOException {
    answers.addAll(List.of(whole(), whole()));
    Path file = fetch(null);
    assertThat(cache.verify(PublicTrace.ACME, remote(null))).isEqualTo(TraceCache.State.UNCHANGED);
    Files.writeString(file, "other");
    assertThat(cache.verify(PublicTrace.ACME, remote(null))).isEqualTo(TraceCache.State.DAMAGED);
    assertThat(fetch(null)).hasBinaryContent(BODY);
  }
}
