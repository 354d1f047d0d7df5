package dev.headroom.ingest.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitBookTest {
  private static Limit gpus(Limit.Per per, long most) {
    return new Limit(per, Limit.Counted.GPUS, "", false, 1_000 * most);
  }

  private static Limit jobs(long most) {
    return new Limit(Limit.Per.USER, Limit.Counted.JOBS, "", false, most);
  }

  private static final LimitBook BOOK =
      new LimitBook(
          new UsageLimits(
              List.of(
                  new Qos("normal", List.of(), "", false, 0, List.of(gpus(Limit.Per.USER, 16))),
                  new Qos(
                      "vip",
                      List.of(),
                      "",
                      true,
                      0,
                      List.of(gpus(Limit.Per.USER, 64), gpus(Limit.Per.GROUP, 99), jobs(50))),
                  new Qos("debug", List.of(), "", false, 0, List.of(gpus(Limit.Per.USER, 32)))),
              List.of(
                  new Association(
                      "", "science", "", "", "root", 1, 0, List.of(gpus(Limit.Per.GROUP, 40))),
                  new Association(
                      "",
                      "bio",
                      "",
                      "",
                      "science",
                      1,
                      0,
                      List.of(gpus(Limit.Per.GROUP, 24), jobs(4))),
                  new Association("", "bio", "ann", "", "", 1, 0, List.of(jobs(4))),
                  new Association("", "bio", "ann", "debug", "", 1, 0, List.of(jobs(1))))),
          new Partitions(
              "",
              Partitions.PreemptBy.NOTHING,
              "",
              0,
              List.of(
                  new Partition(
                      "debug", List.of(), 1, "", "debug", 1, Partition.Billing.BY_CPUS))));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ann art normal gpu   | QOS normal: 16 GPUs for each user
          ann art normal debug | QOS debug: 32 GPUs for each user
          ann art vip debug    | QOS vip: 50 running jobs for each user; QOS vip: 99 GPUs; QOS vip: 64 GPUs for each user
          ann bio vip gpu      | QOS vip: 50 running jobs for each user; QOS vip: 99 GPUs; QOS vip: 64 GPUs for each user
          ann bio other gpu    | account bio: 4 running jobs for each user; account bio: 24 GPUs; account science: 40 GPUs
          bo bio other gpu     | account bio: 4 running jobs for each user; account bio: 24 GPUs; account science: 40 GPUs
          ann bio other debug  | account bio of user ann on debug: 1 running job for each user; QOS debug: 32 GPUs for each user; account bio: 24 GPUs; account science: 40 GPUs
          """)
  void theFirstLevelThatHasASettingDecidesIt(String job, String limits) {
    String[] of = job.split(" ");
    assertThat(BOOK.of(of[0], of[1], of[2], of[3]))
        .filteredOn(LimitBook.Applied::decides)
        .extracting(LimitBook.Applied::subject)
        .containsExactly(limits.split("; "));
  }

  @Test
  void aJobCountsTowardsALimitThatIsOverruledForIt() {
    assertThat(BOOK.of("ann", "art", "normal", "debug"))
        .extracting(LimitBook.Applied::subject, LimitBook.Applied::decides)
        .contains(tuple("QOS normal: 16 GPUs for each user", false));
  }
}
