package dev.headroom.ingest.kueue;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import dev.headroom.data.user.UserError;
import dev.headroom.ingest.source.Head;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.text.JsonRecords;
import java.io.IOException;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;

/**
 * The objects that kubectl has printed, in JSON or YAML, one at a time: the items of lists, the
 * objects of a watch, or its events. No list is loaded whole.
 */
public final class KubeObjects {

  private static final Pattern KIND = Pattern.compile("\\bkind\"?\\s*:\\s*[\"']?(\\w+)");
  private static final Pattern OF_KUEUE =
      Pattern.compile("\\bapiVersion\"?\\s*:\\s*[\"']?kueue\\.x-k8s\\.io/");

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final ObjectMapper YAML =
      new ObjectMapper(YAMLFactory.builder().loaderOptions(withoutLimitOnSize()).build());

  private final Source source;
  private final JsonParser parser;
  private final boolean isYaml;

  /**
   * The fields of the top-level object that is being read, without its items; null between objects.
   */
  private @Nullable ObjectNode outer;

  private boolean isList;
  private boolean isInItems;
  private long line = 1;
  private long lineOfList;
  private boolean hasGivenAny;
  private boolean wasDeleted;
  private boolean endsInsideAnObject;

  public KubeObjects(Source source) throws IOException {
    this.source = source;
    isYaml = !JsonRecords.isJson(source.head());
    parser = (isYaml ? YAML : JSON).createParser(Source.text(source.body()));
  }

  /** The kinds that the start of a file names, if it holds any object of Kueue's. */
  public static Set<String> kindsIn(Head head) {
    return head.isParquet()
            || !head.text().contains("kueue.x-k8s.io/")
            || !OF_KUEUE.matcher(head.text()).find()
        ? Set.of()
        : KIND.matcher(head.text())
            .results()
            .map(kind -> kind.group(1))
            .collect(Collectors.toSet());
  }

  /** Null after the last. */
  public @Nullable JsonNode next() throws IOException {
    try {
      JsonNode object = nextInText();
      hasGivenAny |= object != null;
      boolean isEvent = object != null && object.has("type") && object.has("object");
      wasDeleted = object != null && isEvent && object.path("type").asText().equals("DELETED");
      return object != null && isEvent ? object.get("object") : object;
    } catch (JsonProcessingException e) {
      boolean isAtEnd =
          e.getOriginalMessage().matches("(?s).*(end-of-input|end of stream|<stream end>).*");
      long where = Math.max(line, parser.currentLocation().getLineNr());
      if (!isAtEnd) {
        throw UserError.at(
            source.name(),
            where,
            "the "
                + (isYaml ? "YAML" : "JSON")
                + " is damaged or cut short ("
                + e.getOriginalMessage().lines().findFirst().orElse("")
                + "). Mend it, or export it again.");
      }
      if (isList || !hasGivenAny) {
        throw source.cutShort(where, "its last object does not end");
      }
      endsInsideAnObject = true;
      return null;
    }
  }

  /** The line on which the last object began. */
  public long line() {
    return line;
  }

  /** The line on which the list that holds the last object began; 0 if it was in none. */
  public long lineOfList() {
    return isList ? lineOfList : 0;
  }

  /** Whether the last object came with the event of its deletion. */
  public boolean wasDeleted() {
    return wasDeleted;
  }

  /** Whether the last object of a watch was broken off, as happens when that is stopped. */
  public boolean endsInsideAnObject() {
    return endsInsideAnObject;
  }

  private @Nullable JsonNode nextInText() throws IOException {
    for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
      if (isInItems) {
        isInItems = token != JsonToken.END_ARRAY;
        if (isInItems) {
          line = parser.currentTokenLocation().getLineNr();
          return JSON.readTree(parser);
        }
      } else if (outer == null) {
        begin(token);
      } else if (token == JsonToken.FIELD_NAME) {
        readField(outer);
      } else {
        ObjectNode whole = outer;
        outer = null;
        if (!isList) {
          return whole;
        }
        // kubectl sorts the fields, so in YAML a missing kind is the only sign of a missing end.
        if (isYaml && !whole.has("kind")) {
          throw source.cutShort(line, "its list does not end");
        }
      }
    }
    return null;
  }

  private void begin(JsonToken token) {
    line = parser.currentTokenLocation().getLineNr();
    lineOfList = line;
    isList = token == JsonToken.START_ARRAY;
    isInItems = isList;
    outer = token == JsonToken.START_OBJECT ? JSON.createObjectNode() : null;
  }

  private void readField(ObjectNode object) throws IOException {
    String name = parser.currentName();
    if (parser.nextToken() == JsonToken.START_ARRAY && name.equals("items")) {
      isList = true;
      isInItems = true;
    } else {
      object.set(name, JSON.readTree(parser));
    }
  }

  private static LoaderOptions withoutLimitOnSize() {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    return options;
  }
}
