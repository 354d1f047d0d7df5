package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A headless browser, driven over WebDriver by the chromedriver or the geckodriver on the PATH. */
final class Browser implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Process driver;
  private final Make make;
  private String address;

  /** Only Chromium emulates devices and tells of its console and its requests. */
  enum Make {
    CHROMIUM,
    FIREFOX
  }

  Browser() throws IOException, InterruptedException {
    this(Make.CHROMIUM);
  }

  Browser(Make make) throws IOException, InterruptedException {
    this.make = make;
    driver =
        (make == Make.CHROMIUM
                ? new ProcessBuilder("chromedriver", "--port=0")
                : new ProcessBuilder("geckodriver", "--port=0", "--websocket-port=0"))
            .redirectErrorStream(true)
            .start();
    String started =
        driver
            .inputReader()
            .lines()
            .filter(line -> line.matches(".*(started successfully|Listening on).*"))
            .findFirst()
            .orElseThrow();
    address = "http://127.0.0.1:" + started.replaceFirst(".*\\D(\\d+)\\D*$", "$1") + "/session";
    Map<String, Object> wanted =
        make == Make.CHROMIUM
            ? chromium()
            : Map.of("moz:firefoxOptions", Map.of("args", List.of("-headless")));
    address +=
        "/"
            + post("", Map.of("capabilities", Map.of("alwaysMatch", wanted)))
                .get("sessionId")
                .asText();
  }

  private static Map<String, Object> chromium() {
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
    return Map.of(
        "goog:chromeOptions",
        Map.of("args", arguments),
        "goog:loggingPrefs",
        Map.of("browser", "ALL", "performance", "ALL"));
  }

  void open(Path page, int width) throws IOException, InterruptedException {
    open(page, width, 900);
  }

  void open(Path page, int width, int height) throws IOException, InterruptedException {
    if (make == Make.FIREFOX) {
      // Its window cannot be as narrow as a phone, and a frame can.
      Path frame =
          Files.writeString(
              page.resolveSibling("frame.html"),
              "<iframe src='%s' width=%d height=%d style='border: 0'></iframe>"
                  .formatted(page.getFileName(), width, height));
      post("/url", Map.of("url", frame.toUri().toString()));
      post("/frame", Map.of("id", 0));
      return;
    }
    post(
        "/goog/cdp/execute",
        Map.of(
            "cmd",
            "Emulation.setDeviceMetricsOverride",
            "params",
            Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false)));
    post("/url", Map.of("url", "about:blank"));
    requests();
    post("/url", Map.of("url", page.toUri().toString()));
  }

  void click(String selector) throws IOException, InterruptedException {
    post(element(selector) + "/click", Map.of());
  }

  void allowScripts(boolean allowed) throws IOException, InterruptedException {
    post(
        "/goog/cdp/execute",
        Map.of("cmd", "Emulation.setScriptExecutionDisabled", "params", Map.of("value", !allowed)));
  }

  void layOutForPrint() throws IOException, InterruptedException {
    post(
        "/goog/cdp/execute",
        Map.of("cmd", "Emulation.setEmulatedMedia", "params", Map.of("media", "print")));
  }

  /** Presses and releases one key after another, wherever the focus is. */
  void press(String keys) throws IOException, InterruptedException {
    List<Map<String, String>> strokes =
        keys.chars()
            .mapToObj(Character::toString)
            .flatMap(
                key ->
                    Stream.of("keyDown", "keyUp").map(type -> Map.of("type", type, "value", key)))
            .toList();
    post(
        "/actions",
        Map.of("actions", List.of(Map.of("type", "key", "id", "keys", "actions", strokes))));
  }

  /** Moves the mouse to a place in the window. */
  void hover(int left, int top) throws IOException, InterruptedException {
    point("mouse", Map.of("type", "pointerMove", "x", left, "y", top));
  }

  /** Scrolls to an element, and taps it with a finger. */
  void tap(String selector) throws IOException, InterruptedException {
    JsonNode box =
        eval(
            "{ const node = document.querySelector('"
                + selector
                + "'); node.scrollIntoView({block: 'center'}); return"
                + " node.getBoundingClientRect().toJSON(); }");
    point(
        "touch",
        Map.of(
            "type",
            "pointerMove",
            "x",
            box.get("left").asInt() + 20,
            "y",
            box.get("top").asInt() + 8),
        Map.of("type", "pointerDown", "button", 0),
        Map.of("type", "pointerUp", "button", 0));
  }

  /** The text of an element that a reader can see, which takes no script. */
  String shownText(String selector) throws IOException, InterruptedException {
    return JSON.readTree(
            client
                .send(
                    HttpRequest.newBuilder(URI.create(address + element(selector) + "/text"))
                        .build(),
                    HttpResponse.BodyHandlers.ofString())
                .body())
        .get("value")
        .asText();
  }

  /** Acts with a pointer of one type, and leaves the page time to answer. */
  private void point(String type, Object... actions) throws IOException, InterruptedException {
    List<Object> steps = new ArrayList<>(List.of(actions));
    steps.add(Map.of("type", "pause", "duration", 500));
    post(
        "/actions",
        Map.of(
            "actions",
            List.of(
                Map.of(
                    "type",
                    "pointer",
                    "id",
                    type,
                    "parameters",
                    Map.of("pointerType", type),
                    "actions",
                    steps))));
  }

  private String element(String selector) throws IOException, InterruptedException {
    return "/element/"
        + post("/element", Map.of("using", "css selector", "value", selector))
            .elements()
            .next()
            .asText();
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
