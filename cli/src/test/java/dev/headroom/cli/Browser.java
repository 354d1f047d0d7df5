package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Headless Chromium, driven over WebDriver by the chromedriver on the PATH. */
final class Browser implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Process driver;
  private String address;

  Browser() throws IOException, InterruptedException {
    driver = new ProcessBuilder("chromedriver", "--port=0").redirectErrorStream(true).start();
    String started =
        driver
            .inputReader()
            .lines()
            .filter(line -> line.contains("started successfully"))
            .findFirst()
            .orElseThrow();
    address = "http://127.0.0.1:" + started.replaceAll("\\D", "") + "/session";
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage"));
    if (System.getProperty("user.name").equals("root")) {
      arguments.add("--no-sandbox");
    }
    Map<String, Object> wanted =
        Map.of(
            "goog:chromeOptions",
            Map.of("args", arguments),
            "goog:loggingPrefs",
            Map.of("browser", "ALL", "performance", "ALL"));
    address +=
        "/"
            + post("", Map.of("capabilities", Map.of("alwaysMatch", wanted)))
                .get("sessionId")
                .asText();
  }

  void open(Path page, int width) throws IOException, InterruptedException {
    post(
        "/goog/cdp/execute",
        Map.of(
            "cmd",
            "Emulation.setDeviceMetricsOverride",
            "params",
            Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false)));
    post("/url", Map.of("url", "about:blank"));
    requests();
    post("/url", Map.of("url", page.toUri().toString()));
  }

  void click(String selector) throws IOException, InterruptedException {
    String element =
        post("/element", Map.of("using", "css selector", "value", selector))
            .elements()
            .next()
            .asText();
    post("/element/" + element + "/click", Map.of());
  }

  /** The value of an expression, once the page has handled its pending events. */
  JsonNode eval(String expression) throws IOException, InterruptedException {
    return post(
        "/execute/sync",
        Map.of(
            "script",
            "return new Promise((done) => setTimeout(done, 50)).then(() => " + expression + ")",
            "args",
            List.of()));
  }

  List<String> texts(String selector) throws IOException, InterruptedException {
    return JSON.readerForListOf(String.class)
        .readValue(
            eval(
                "[...document.querySelectorAll('"
                    + selector
                    + "')].map((node) => node.textContent)"));
  }

  /** What the console has shown since the last call. */
  List<String> console() throws IOException, InterruptedException {
    return post("/se/log", Map.of("type", "browser")).findValuesAsText("message");
  }

  /** The addresses that were asked for since the last call. */
  List<String> requests() throws IOException, InterruptedException {
    List<String> addresses = new ArrayList<>();
    for (String entry :
        post("/se/log", Map.of("type", "performance")).findValuesAsText("message")) {
      JsonNode event = JSON.readTree(entry).get("message");
      if (event.get("method").asText().equals("Network.requestWillBeSent")) {
        addresses.add(event.at("/params/request/url").asText());
      }
    }
    return addresses;
  }

  @Override
  public void close() throws IOException, InterruptedException {
    try {
      client.send(
          HttpRequest.newBuilder(URI.create(address)).DELETE().build(),
          HttpResponse.BodyHandlers.discarding());
    } finally {
      driver.destroy();
    }
  }

  private JsonNode post(String path, Object body) throws IOException, InterruptedException {
    HttpResponse<String> response =
        client.send(
            HttpRequest.newBuilder(URI.create(address + path))
                .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body)))
                .build(),
            HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return JSON.readTree(response.body()).get("value");
  }
}
