package dev.headroom.pipeline.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headroom.data.store.Manifest;
import dev.headroom.data.user.UserError;
import dev.headroom.ingest.site.Site;
import dev.headroom.pipeline.options.OptionsJson;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatUpgradeTest {
  private static Manifest upgraded(int format, String stage, String options) throws IOException {
    ObjectMapper json = new ObjectMapper();
    Manifest.Stage stored =
        new Manifest.Stage(
            "key",
            List.of(),
            json.readTree(options.replace('\'', '"')),
            Map.of(),
            List.of(),
            Map.of());
    return FormatUpgrade.of(
        new Manifest(format, "0.1.0", List.of(), json.createObjectNode(), Map.of(stage, stored)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          1 | {'--capacity':['gpu=8']}
          2 | {'files':[],'milli_gpus':{'gpu':8000}}
          2 | {'files':[],'milli_gpus':{'gpu':8000},'nodes':{'file':null,'sizes':{},'speeds':{}}}
          """)
  void theCapacitiesOfEveryFormatBecomeTheSite(int format, String options) throws IOException {
    assertThat(OptionsJson.stored(upgraded(format, "measure", options), "measure", Site.class))
        .contains(
            new Site(
                Site.Capacities.of(List.of("gpu=8")), Site.Nodes.NONE, Site.Scheduler.UNKNOWN));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          plan | {} | true
          replay | {'holds':'keep'} | true
          replay | {'holds':'drop','caps':{'milli_gpus':{'bio':8000}}} | true
          replay | {'holds':'drop','caps':{'milli_gpus':{}}} | false
          place | {} | false
          """)
  void whatRestedOnCopiedHoldsIsOutdated(String stage, String options, boolean isOutdated)
      throws IOException {
    Manifest manifest = upgraded(2, stage, options);
    assertThat(manifest.formatVersion()).isEqualTo(Manifest.FORMAT_VERSION);
    assertThat(manifest.stages().get(stage).isOutdated()).isEqualTo(isOutdated);
  }

  @Test
  void optionsThatNoReleaseWroteAreRefused() {
    assertThatThrownBy(() -> upgraded(1, "place", "{'--seeds':['many']}"))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("not as Headroom wrote them");
  }
}
