<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.headroom</groupId>
  <artifactId>headroom</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>

  <name>Headroom</name>
  <description>Places each pool of a GPU cluster against the boundary where large jobs starve.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <modules>
    <module>simulator</module>
    <module>data-manifest</module>
    <module>ingest</module>
    <module>analysis</module>
    <module>simulation-bridge</module>
    <module>notebooks-export</module>
    <module>pipeline</module>
    <module>cli</module>
    <module>distribution</module>
    <module>benchmarks</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- Equal sources give an equal jar, so a rebuild does not invalidate stored stages. -->
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>

    <!-- Compiled against the oldest Spark that is supported; the launcher runs the newest. -->
    <spark.oldest.version>3.5.10</spark.oldest.version>
    <spark.newest.version>4.3.0</spark.newest.version>
    <spark.compiled.version>${spark.oldest.version}</spark.compiled.version>
    <spark.compiled.scala>2.12</spark.compiled.scala>
    <!-- The Hadoop and the Jackson that this Spark brings. -->
    <hadoop.version>3.3.4</hadoop.version>
    <jackson.version>2.15.2</jackson.version>

    <test.jvm>-Xmx2g -XX:+UseParallelGC --add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.lang.invoke=ALL-UNNAMED --add-opens=java.base/java.nio=ALL-UNNAMED --add-opens=java.base/java.net=ALL-UNNAMED --add-opens=java.base/java.util=ALL-UNNAMED --add-opens=java.base/sun.nio.ch=ALL-UNNAMED</test.jvm>
    <test.excludedGroups>walkthrough,real-logs,cluster,browser,notebook,promtool</test.excludedGroups>
    <test.randomCases>100</test.randomCases>
    <archive.skip>true</archive.skip>
    <formatter.version>1.28.0</formatter.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.apache.commons</groupId>
        <artifactId>commons-math3</artifactId>
        <version>3.6.1</version>
      </dependency>
      <dependency>
        <groupId>org.apache.spark</groupId>
        <artifactId>spark-sql_${spark.compiled.scala}</artifactId>
        <version>${spark.compiled.version}</version>
        <scope>provided</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.8.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-assembly-plugin</artifactId>
          <version>3.7.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.4</version>
          <configuration>
            <argLine>${test.jvm}</argLine>
            <excludedGroups>${test.excludedGroups}</excludedGroups>
            <systemPropertyVariables>
              <headroom.root>${maven.multiModuleProjectDirectory}</headroom.root>
              <headroom.randomCases>${test.randomCases}</headroom.randomCases>
            </systemPropertyVariables>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- The launcher's build: no checks, and a folder of its own so that it never stands in for a checked one. -->
    <profile>
      <id>launcher</id>
      <activation>
        <property>
          <name>launcher</name>
        </property>
      </activation>
      <properties>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <build>
        <directory>${project.basedir}/target/launcher</directory>
      </build>
    </profile>

    <!-- Adds the long walkthroughs of commands, the real logs, and the tests that start a cluster, a browser or a kernel. -->
    <profile>
      <id>full</id>
      <properties>
        <test.excludedGroups>none</test.excludedGroups>
        <test.randomCases>400</test.randomCases>
        <archive.skip>false</archive.skip>
      </properties>
    </profile>

    <!-- The oldest Spark and the usual formatter do not start on these JDKs, so the checks take newer ones. -->
    <profile>
      <id>new-jdk</id>
      <activation>
        <jdk>[23,)</jdk>
        <property>
          <name>!launcher</name>
        </property>
      </activation>
      <properties>
        <spark.compiled.version>${spark.newest.version}</spark.compiled.version>
        <spark.compiled.scala>2.13</spark.compiled.scala>
        <hadoop.version>3.5.0</hadoop.version>
        <jackson.version>2.21.2</jackson.version>
        <formatter.version>1.30.0</formatter.version>
        <!-- The newest Spark's libraries deprecate calls that the oldest has no other form of. -->
        <maven.compiler.failOnWarning>false</maven.compiler.failOnWarning>
      </properties>
    </profile>

    <!-- Packs the launcher, the application and Spark into one file. -->
    <profile>
      <id>archive</id>
      <properties>
        <archive.skip>false</archive.skip>
      </properties>
    </profile>

    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!launcher</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.junit.jupiter</groupId>
          <artifactId>junit-jupiter</artifactId>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.assertj</groupId>
          <artifactId>assertj-core</artifactId>
          <version>3.27.7</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <googleJavaFormat>
                  <version>${formatter.version}</version>
                  <reflowLongStrings>true</reflowLongStrings>
                </googleJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-checkstyle-plugin</artifactId>
            <version>3.6.0</version>
            <dependencies>
              <dependency>
                <groupId>com.puppycrawl.tools</groupId>
                <artifactId>checkstyle</artifactId>
                <version>12.3.1</version>
              </dependency>
            </dependencies>
            <configuration>
              <configLocation>${maven.multiModuleProjectDirectory}/config/checkstyle.xml</configLocation>
              <includeTestSourceDirectory>true</includeTestSourceDirectory>
              <includeResources>false</includeResources>
              <includeTestResources>false</includeTestResources>
            </configuration>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs>
                    <arg>-Xlint:rawtypes,unchecked,cast,deprecation,fallthrough,finally,static</arg>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>-Xplugin:ErrorProne -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.headroom -Xep:DefaultCharset:ERROR -Xep:DefaultLocale:ERROR -Xep:StringCaseLocaleUsage:ERROR -Xep:StringSplitter:OFF -Xep:ArrayRecordComponent:OFF</arg>
                  </compilerArgs>
                  <annotationProcessorPaths>
                    <path>
                      <groupId>com.google.errorprone</groupId>
                      <artifactId>error_prone_core</artifactId>
                      <version>2.42.0</version>
                    </path>
                    <path>
                      <groupId>com.uber.nullaway</groupId>
                      <artifactId>nullaway</artifactId>
                      <version>0.14.4</version>
                    </path>
                  </annotationProcessorPaths>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
