package dev.headroom.ingest.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.data.user.UserError;
import dev.headroom.ingest.kueue.KueueQueues;
import dev.headroom.ingest.kueue.QueueFiles;
import dev.headroom.ingest.kueue.QuotaHolder;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.site.SiteFiles;
import dev.headroom.ingest.site.SiteReader;
import dev.headroom.ingest.tables.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueueChangesTest {

  private static final String QUEUE =
      """
      apiVersion: kueue.x-k8s.io/v1beta1
      kind: ClusterQueue
      metadata: {name: nlp.eu}
      spec:
        cohort: lab
        flavorFungibility: {whenCanBorrow: Borrow, whenCanPreempt: Preempt}
        resourceGroups:
        - flavors:
          - {name: a100, resources: [{name: nvidia.com/gpu, nominalQuota: 8, lendingLimit: "2"}, {name: cpu, nominalQuota: 64}]}
          - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 4}]}
      """;

  @TempDir Path temp;
  private final SiteReader reader = new SiteReader(Resource.GPU, warning -> {});
  private Site site;

  @BeforeEach
  void readSite() throws IOException {
    Path folder = Files.createDirectory(temp.resolve("site"));
    Files.writeString(folder.resolve("one"), QUEUE);
    Files.writeString(
        folder.resolve("other"),
        QUEUE.replace("nlp.eu", "speech").replace("cohort: lab", "fairSharing: {weight: 2}"));
    site =
        reader.read(
            Site.UNKNOWN, Site.UNKNOWN, SiteFiles.among(List.of(folder.toString())), Set.of());
  }

  private KueueQueues set(String setting) {
    String[] sides = setting.split("=", 2);
    return SiteSetting.apply(site, sides[0], sides[1]).rules().queues();
  }

  private KueueQueues with(String text) throws IOException {
    return EditedFile.apply(
            site, Files.writeString(temp.resolve("edited"), text).toString(), reader)
        .rules()
        .queues();
  }

  @Test
  void v1beta1IsReadAndWhatIsNotModelledIsNamed() {
    QuotaHolder queue = site.rules().queues().queues().get("nlp.eu");
    assertThat(queue)
        .returns("lab", QuotaHolder::cohort)
        .returns(Map.of(QuotaHolder.WHEN_CAN_PREEMPT, "MayStopSearch"), QuotaHolder::settings);
    assertThat(queue.quotas())
        .containsExactly(
            new QuotaHolder.FlavorQuota("a100", 8_000, null, 2_000L),
            new QuotaHolder.FlavorQuota("h100", 4_000, null, null));
    assertThat(site.rules().queues().remarks())
        .singleElement()
        .asString()
        .contains("fair sharing (speech)", "other resources than GPUs (nlp.eu, speech)");
  }

  @Test
  void aSettingChangesOnlyWhatItNames() {
    assertThat(set("nlp.eu.a100.nominalQuota=24").queues().get("nlp.eu").quotas().get(0))
        .isEqualTo(new QuotaHolder.FlavorQuota("a100", 24_000, null, 2_000L));
    assertThat(
            set("nlp.eu.a100.lendingLimit=").queues().get("nlp.eu").quotas().get(0).lendingLimit())
        .isNull();
    assertThat(
            set("nlp.eu.reclaimWithinCohort=any")
                .queues()
                .get("nlp.eu")
                .setting(QuotaHolder.RECLAIM))
        .isEqualTo("Any");
    assertThat(set("lab.h100.nominalQuota=3").cohort("lab").nominal()).isEqualTo(3_000);
    assertThat(set("speech.cohortName=lab").queues().get("speech").cohort()).isEqualTo("lab");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          speach.a100.nominalQuota=1 > nearest that is known is 'speech'
          speech.a10.nominalQuota=1 > no flavor 'a10'. The nearest that is known is 'a100'
          speech.a100.nominalQouta=1 > nearest that is known is 'nominalQuota'
          speech.a100.nominalQuota=-1 > is not a quantity
          speech.nominalQuota=1 > A quota is of one flavor
          speech.a100.borrowingLimit=1 > is in no cohort
          speech.fairSharing.weight=3 > unknown or not modelled
          speech.queueingStrategy=FIFO > BestEffortFIFO, StrictFIFO
          lab.parentName=lab > is its own ancestor
          """)
  void whatCannotBeTriedIsRefused(String setting, String message) {
    assertThatThrownBy(() -> set(setting))
        .isInstanceOf(UserError.class)
        .hasMessageContaining(message);
  }

  @Test
  void anEditedFileReplacesTheObjectsThatItNames() throws IOException {
    KueueQueues changed = with(QUEUE.replace("Quota: 8", "Quota: 16").replace("64", "128"));
    assertThat(changed.queues().values())
        .extracting(QuotaHolder::nominal)
        .containsExactly(20_000L, 12_000L);
    assertThatThrownBy(() -> with(QUEUE.replace("64", "128")))
        .hasMessageContaining("other resources than GPUs in 'nlp.eu', which is not modelled");
    assertThatThrownBy(() -> with(QUEUE + "  fairSharing: {weight: 5}"))
        .hasMessageContaining("fair sharing");
  }

  @Test
  void aQueueThatTwoFilesStateInTwoWaysIsRefused() throws IOException {
    Path edited = Files.writeString(temp.resolve("edited"), QUEUE.replace("Quota: 8", "Quota: 9"));
    assertThatThrownBy(
            () -> QueueFiles.read(List.of(temp.resolve("site/one").toString(), edited.toString())))
        .hasMessageContaining("differs from an earlier one");
  }

  @Test
  void aQueueGrowsInItsLargestFlavorAndShrinksInItsSmallest() {
    QuotaHolder queue = site.rules().queues().queues().get("speech");
    assertThat(queue.grownBy(3_000).quotas())
        .extracting(QuotaHolder.FlavorQuota::nominal)
        .containsExactly(11_000L, 4_000L);
    assertThat(queue.grownBy(-5_000).quotas())
        .extracting(QuotaHolder.FlavorQuota::nominal)
        .containsExactly(7_000L, 0L);
  }
}
