package dev.headroom.export.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.headroom.data.io.Resources;
import dev.headroom.data.io.Sha256;
import dev.headroom.data.store.Build;
import dev.headroom.data.user.Words;
import java.io.StringReader;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One HTML file with its styles and scripts inside. The templates escape every value. */
public final class WebPage {
  private static final String LIBRARIES = "/META-INF/resources/_static/";
  private static final String ECHARTS = LIBRARIES + "echarts/5.6.0/dist/echarts.min.js";
  private static final List<String> LICENCES =
      List.of(
          "echarts/5.6.0/NOTICE",
          "echarts/5.6.0/LICENSE",
          "echarts/5.6.0/licenses/LICENSE-d3",
          "zrender/5.6.1/LICENSE");

  private static final Mustache.Compiler TEMPLATES =
      Mustache.compiler()
          .emptyStringIsFalse(true)
          .nullValue("")
          .withEscaper(text -> Escapers.HTML.escape(Words.printable(text)))
          .withLoader(name -> new StringReader(text(name + ".html")));

  private static final Map<String, Template> COMPILED = new ConcurrentHashMap<>();

  record Frame(
      String title,
      String subject,
      String version,
      String style,
      String scriptDigests,
      List<String> scripts,
      String body,
      List<String> licences) {}

  private WebPage() {}

  /** Takes the name of the script that draws the figures, and what the page is about. */
  public static String render(String name, String title, String subject, Document body) {
    List<String> scripts =
        Stream.of(
                Resources.text(WebPage.class, ECHARTS),
                text("charts.js") + text(name + ".js") + text("page.js"))
            // A browser reads every line ending as a line feed before it checks the digest.
            .map(script -> script.replace("\r\n", "\n"))
            .toList();
    String digests =
        scripts.stream()
            .map(
                script ->
                    "'sha256-"
                        + Base64.getEncoder()
                            .encodeToString(Sha256.newDigest().digest(script.getBytes(UTF_8)))
                        + "'")
            .collect(Collectors.joining(" "));
    return fill(
        "frame",
        new Frame(
            title,
            subject,
            Build.version(),
            text("page.css"),
            digests,
            scripts,
            body.html(),
            LICENCES.stream()
                .map(file -> file + "\n\n" + Resources.text(WebPage.class, LIBRARIES + file))
                .flatMap(String::lines)
                .toList()));
  }

  static String html(Block block) {
    return fill(block.getClass().getSimpleName().toLowerCase(Locale.ROOT), block);
  }

  private static String fill(String template, Object content) {
    return COMPILED.computeIfAbsent(template, TEMPLATES::loadTemplate).execute(content);
  }

  private static String text(String name) {
    return Resources.text(WebPage.class, name);
  }
}
