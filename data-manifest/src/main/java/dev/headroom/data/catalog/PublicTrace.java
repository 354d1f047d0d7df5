package dev.headroom.data.catalog;

import dev.headroom.data.user.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The catalogue. A trace's label is its name on the command line. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable.
public enum PublicTrace {
  PHILLY(
      "Microsoft Philly: 117,325 jobs (1 GB)",
      "CC BY 4.0",
      "Jeon et al., USENIX ATC 2019",
      new RemoteFile(
          "https://media.githubusercontent.com/media/msr-fiddle/philly-traces/master/trace-data.tar.gz",
          "2037ccf63a725a02be718b0e1aeee6142c90b7f62d0d849295120e9f6ba13d2c")),
  PAI(
      "Alibaba PAI 2020: about a million jobs (over 660 MB)",
      "CC BY 4.0, for research or study",
      "Weng et al., NSDI 2022",
      pai("job_table", "5aad7f7caac501136d14ed6a48e40546f825d7b0617a3a4f337e2348fe0a6cb0"),
      pai("task_table", "cd1d6dc3215d2a8607ccf6b6dd952b5db776df86926c73259fea7c1499ac40e5"),
      pai("instance_table", "1bf1e423a7ce3f8d086699801c362fd56a7182abdb234139e5ebbed97995ca06"),
      pai("machine_spec", "cc0d38a4045af1b1af8179de8b1b54b1ddd995e6160d6d061a6b1000f1276c2d")),
  PAI_SAMPLE(
      "Alibaba PAI 2020: 100,000 jobs with no start times",
      "CC BY 4.0, for research or study",
      "Weng et al., NSDI 2022",
      new RemoteFile(
          "https://raw.githubusercontent.com/alibaba/clusterdata/master/cluster-trace-gpu-v2020/simulator/traces/pai/pai_job_no_estimate_100K.csv",
          "dc4de3214e15b7c758b6485aaa1766c0c347a2482693e069ce7124009d1db56d")),
  HELIOS(
      "SenseTime Helios: 3.4 million jobs on four clusters (36 MB)",
      "CC BY 4.0",
      "Hu et al., SC 2021",
      new RemoteFile(
          "https://raw.githubusercontent.com/S-Lab-System-Group/HeliosData/HEAD/data.zip", null)),
  ACME(
      "Shanghai AI Lab Acme: 880,740 jobs on two clusters (109 MB)",
      "CC BY 4.0",
      "Hu et al., NSDI 2024",
      acme("seren"),
      acme("kalos"));

  private final String title;
  private final String licence;
  private final String citation;
  private final List<RemoteFile> files;

  PublicTrace(String title, String licence, String citation, RemoteFile... files) {
    this.title = title;
    this.licence = licence;
    this.citation = citation;
    this.files = List.of(files);
  }

  public static Optional<PublicTrace> named(String name) {
    return Arrays.stream(values()).filter(trace -> Words.label(trace).equals(name)).findFirst();
  }

  public String title() {
    return title;
  }

  public String licence() {
    return licence;
  }

  public String citation() {
    return citation;
  }

  public List<RemoteFile> files() {
    return files;
  }

  private static RemoteFile pai(String table, String sha256) {
    return new RemoteFile(
        "https://aliopentrace.oss-cn-beijing.aliyuncs.com/v2020GPUTraces/pai_" + table + ".tar.gz",
        sha256);
  }

  private static RemoteFile acme(String cluster) {
    return new RemoteFile(
        "https://raw.githubusercontent.com/InternLM/AcmeTrace/HEAD/data/job_trace/trace_"
            + cluster
            + ".csv",
        null);
  }
}
