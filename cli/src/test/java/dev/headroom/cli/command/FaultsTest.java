package dev.headroom.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.SparkException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultsTest {
  @ParameterizedTest
  @CsvSource({
    "Command exited with code 52, --executor-memory",
    "The executor with id 1 exited with exit code 52 (JVM OOM), --executor-memory",
    "Container from a bad node: c on host: h. Exit status: 52., --executor-memory",
    "exit code: 137 termination reason: OOMKilled, memoryOverhead",
    "Container killed by YARN for exceeding physical memory limits., memoryOverhead",
    "Command exited with code 1, Please report it"
  })
  void anExecutorsDeathByMemoryIsKnownInEachClustersWords(String reason, String advice) {
    StringWriter printed = new StringWriter();
    PrintWriter err = new PrintWriter(printed);
    Session session =
        new Session(err, err, null, null, Optional::empty, () -> false, () -> false, Map.of());
    assertThat(Faults.report(session, new SparkException("ExecutorLostFailure Reason: " + reason)))
        .isEqualTo(1);
    assertThat(printed.toString()).contains(advice);
  }
}
