package dev.headroom.data.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.headroom.data.io.Location;
import dev.headroom.data.table.Table;
import dev.headroom.data.user.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputFolderTest {
  record Row(String name, @Nullable Double value) {}

  private static final Table<Row> FIRST = Table.of("first", Row.class, "");
  private static final Table<Row> SECOND = Table.of("second", Row.class, "");

  @TempDir Path temp;

  private Path path() {
    return temp.resolve("out [1]: *");
  }

  private OutputFolder open() throws IOException {
    return OutputFolder.open(Location.of(path()));
  }

  private static StageSpec spec(String name, String option, String... after) {
    return new StageSpec(name, List.of(after), TextNode.valueOf(option), List.of(), List.of());
  }

  private static OutputFolder.StageBody writing(Table<Row> table, String name) {
    return work -> work.write(table, List.of(new Row(name, null)));
  }

  @Test
  void aStageIsCurrentUntilItsOptionsChangeOrAFileGoes() throws IOException {
    try (OutputFolder out = open()) {
      out.run(spec("a", "1"), writing(FIRST, "x"));
    }
    try (OutputFolder out = open()) {
      assertThat(out.isCurrent(spec("a", "1"))).isTrue();
      assertThat(out.isCurrent(spec("a", "2"))).isFalse();
    }
    Files.delete(path().resolve("csv/first.csv"));
    try (OutputFolder out = open()) {
      assertThat(out.isCurrent(spec("a", "1"))).isFalse();
    }
  }

  @Test
  void rerunningAStageRemovesThoseBuiltOnItAndNothingOfTheUsers() throws IOException {
    try (OutputFolder out = open()) {
      out.run(spec("a", "1"), writing(FIRST, "x"));
      out.run(spec("b", "1", "a"), writing(SECOND, "y"));
      Files.writeString(path().resolve("parquet/second/mine.txt"), "mine");
      out.run(spec("a", "2"), writing(FIRST, "z"));
      out.land();

      assertThat(out.manifest().stages()).containsOnlyKeys("a");
      assertThat(out.read(FIRST)).containsExactly(new Row("z", null));
      assertThat(path().resolve("csv/second.csv")).doesNotExist();
      assertThat(path().resolve("parquet/second").toFile().list()).containsExactly("mine.txt");
    }
  }

  @Test
  void aFailedStageLeavesTheLastGoodOutput() throws IOException {
    try (OutputFolder out = open()) {
      out.run(spec("a", "1"), writing(FIRST, "good"));
      assertThatThrownBy(
              () ->
                  out.run(
                      spec("a", "2"),
                      work -> {
                        writing(FIRST, "bad").run(work);
                        throw new IOException("No space left on device");
                      }))
          .hasMessageContaining("No space");
    }
    try (OutputFolder out = open()) {
      assertThat(out.read(FIRST)).containsExactly(new Row("good", null));
    }
  }

  @Test
  void theNextCommandFinishesAnInterruptedMove() throws IOException {
    try (OutputFolder out = open()) {
      out.run(spec("a", "1"), writing(FIRST, "old"));
      out.run(spec("a", "2"), writing(FIRST, "new"));
      Commit commit = out.record();
      Files.move(
          path().resolve(OutputFolder.WORK).resolve(commit.moves().get("csv/first.csv")),
          path().resolve("csv/first.csv"),
          StandardCopyOption.REPLACE_EXISTING);
    }
    try (OutputFolder out = open()) {
      assertThat(out.isCurrent(spec("a", "2"))).isTrue();
      assertThat(out.read(FIRST)).containsExactly(new Row("new", null));
      assertThat(path().resolve("csv/first.csv")).hasContent("name,value\nnew,");
    }
  }

  @Test
  void aFileOfTheUsersIsNeverReplaced() throws IOException {
    Files.writeString(Files.createDirectories(path().resolve("csv")).resolve("first.csv"), "mine");
    try (OutputFolder out = open()) {
      assertThatThrownBy(() -> out.run(spec("a", "1"), writing(FIRST, "x")))
          .isInstanceOf(UserError.class)
          .hasMessageContaining("did not write");
    }
    assertThat(path().resolve("csv/first.csv")).hasContent("mine");
    assertThat(path().toFile().list()).containsExactly("csv");
  }

  @Test
  void aStageThatReplacesAnotherIsReadAtOnceAndLandsOnlyWhenAsked() throws IOException {
    try (OutputFolder out = open()) {
      out.run(spec("a", "1"), writing(FIRST, "old"));
      out.run(spec("b", "1", "a"), writing(SECOND, "old"));
      out.run(spec("a", "2"), writing(FIRST, "new"));
      out.run(spec("b", "1", "a"), writing(SECOND, "new"));
      assertThat(out.read(FIRST)).containsExactly(new Row("new", null));
    }
    try (OutputFolder out = open()) {
      assertThat(out.isCurrent(spec("a", "1")) && out.isCurrent(spec("b", "1", "a"))).isTrue();
      out.run(spec("a", "2"), writing(FIRST, "new"));
      out.run(spec("b", "1", "a"), writing(SECOND, "new"));
      out.keepOnly("b");
      out.land();
    }
    assertThat(path().resolve("csv/first.csv")).hasContent("name,value\nold,");
    assertThat(path().resolve("csv/second.csv")).hasContent("name,value\nnew,");
  }

  @Test
  void whatTheUserChangedIsKeptHoweverOftenItIsWrittenAgain() throws IOException {
    for (String text : List.of("one", "two", "three")) {
      try (OutputFolder out = open()) {
        out.run(
            spec("a", text),
            work -> {
              work.writeEditable("book.ipynb", text);
              work.writeText("page.html", text);
            });
        out.land();
      }
      if (text.equals("one")) {
        Files.writeString(path().resolve("book.ipynb"), "my cells");
      }
      Files.writeString(path().resolve("page.html"), text + " of mine");
    }
    assertThat(path().resolve("book.ipynb")).hasContent("my cells");
    assertThat(path().resolve("book-new.ipynb")).hasContent("three");
    assertThat(path().resolve("edited/page.html")).hasContent("one of mine");
    assertThat(path().resolve("edited/page-2.html")).hasContent("two of mine");
    Files.writeString(path().resolve("book-new.ipynb"), "more cells");
    try (OutputFolder out = open()) {
      out.run(spec("a", "none"), writing(FIRST, "x"));
      out.land();
    }
    assertThat(path().resolve("book-new.ipynb")).hasContent("more cells");
  }

  @Test
  void aSecondWriterIsRefused() throws IOException {
    try (OutputFolder out = open()) {
      assertThatThrownBy(this::open)
          .isInstanceOf(UserError.class)
          .hasMessageContaining("another Headroom run");
      assertThat(out.manifest().stages()).isEmpty();
    }
    assertThat(path()).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"name\": \"a web app\"}|not a manifest",
        "not json|not a manifest",
        "{\"format_version\": 99}|newer Headroom"
      })
  void aForeignManifestIsRefused(String text, String message) throws IOException {
    Files.writeString(Files.createDirectories(path()).resolve("manifest.json"), text);
    assertThatThrownBy(this::open).isInstanceOf(UserError.class).hasMessageContaining(message);
    assertThat(path().toFile().list()).containsExactly("manifest.json");
  }

  @Test
  void aManifestCannotPointOutsideItsFolder() throws IOException {
    Path outside = Files.writeString(temp.resolve("outside"), "kept");
    try (OutputFolder out = open()) {
      out.run(spec("a", "1"), writing(FIRST, "x"));
    }
    Path manifest = path().resolve("manifest.json");
    Files.writeString(
        manifest,
        Files.readString(manifest)
            .replace("[ \"csv/first.csv\"", "[ \"csv/first.csv\", \"../outside\""));
    try (OutputFolder out = open()) {
      out.run(spec("a", "2"), writing(FIRST, "y"));
      assertThatThrownBy(out::land).hasMessageContaining("outside the folder");
    }
    assertThat(outside).hasContent("kept");
  }
}
