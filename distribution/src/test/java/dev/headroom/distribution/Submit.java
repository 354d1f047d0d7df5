package dev.headroom.distribution;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The newest Spark's spark-submit, with the libraries for YARN and S3. */
record Submit(Path folder, Map<String, String> settings) {
  static List<String> jars() {
    return Stream.concat(
            Stream.of(Child.HOME.resolve("jars") + "/*"),
            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(
                    jar ->
                        jar.matches(".*/(spark-yarn|hadoop-aws|bundle|analyticsaccelerator)[^/]*")))
        .toList();
  }

  /** Hadoop's site files are read from the folder {@code conf}. */
  Child start(List<String> options, Object... arguments) throws IOException {
    List<Object> command =
        Child.sparkClass(
            "SparkSubmit",
            Stream.concat(jars().stream(), Stream.of(folder.resolve("conf").toString()))
                .collect(Collectors.joining(File.pathSeparator)));
    command.addAll(List.of("--conf", "spark.ui.enabled=false"));
    settings.forEach((key, value) -> command.addAll(List.of("--conf", key + "=" + value)));
    command.addAll(options);
    command.add(Child.HOME.resolve("headroom.jar"));
    command.addAll(List.of(arguments));
    return Child.start(
        folder, Map.of("HADOOP_CONF_DIR", folder.resolve("conf").toString()), command);
  }

  Child locally(Object... arguments) throws IOException {
    return start(List.of("--master", "local[2]"), arguments);
  }
}
