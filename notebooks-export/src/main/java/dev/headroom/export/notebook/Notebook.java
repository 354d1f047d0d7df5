package dev.headroom.export.notebook;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.headroom.data.io.Resources;

/**
 * Turns {@code notebook.py}, whose cells start with "# %%", into nbformat 4. The notebook reads
 * every name from the tables, so it holds no text of the user's.
 */
public final class Notebook {
  private static final String MARKDOWN = " [markdown]";

  private Notebook() {}

  public static String json() {
    ObjectNode notebook =
        new ObjectMapper().createObjectNode().put("nbformat", 4).put("nbformat_minor", 5);
    ObjectNode metadata = notebook.putObject("metadata");
    metadata
        .putObject("kernelspec")
        .put("name", "python3")
        .put("display_name", "Python 3")
        .put("language", "python");
    metadata.putObject("language_info").put("name", "python");
    ArrayNode cells = notebook.putArray("cells");
    for (String text : Resources.text(Notebook.class, "notebook.py").split("(?m)^# %%")) {
      if (text.isBlank()) {
        continue;
      }
      ObjectNode cell = cells.addObject().put("id", "cell-" + cells.size());
      cell.putObject("metadata");
      if (text.startsWith(MARKDOWN)) {
        cell.put("cell_type", "markdown")
            .put("source", text.substring(MARKDOWN.length()).replaceAll("(?m)^# ?", "").strip());
      } else {
        cell.put("cell_type", "code")
            .put("source", text.strip())
            .putNull("execution_count")
            .putArray("outputs");
      }
    }
    return notebook.toPrettyString() + "\n";
  }
}
