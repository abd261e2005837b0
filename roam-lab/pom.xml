<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.roamkit</groupId>
    <artifactId>roam</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>roam-lab</artifactId>
  <description>Runs the experiments in a browser: web server, trial store and client.</description>

  <properties>
    <!-- The browser tests compile only in the profile that brings Playwright. -->
    <skippedSources>**/browser/*.java</skippedSources>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.roamkit</groupId>
      <artifactId>roam-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.javalin</groupId>
      <artifactId>javalin</artifactId>
      <version>7.3.0</version>
    </dependency>
    <!-- Jetty's log would hold participants' addresses and links, so it goes nowhere. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.20</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <version>3.54.1.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <testExcludes>
            <testExclude>${skippedSources}</testExclude>
          </testExcludes>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Fetches jsPsych with npm and puts it in the jar. It stays in target/classes for builds without this profile. -->
    <profile>
      <id>assets</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <version>3.2.0</version>
            <executions>
              <execution>
                <phase>process-classes</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <ant antfile="${project.basedir}/src/main/npm/build.xml" inheritAll="false">
                      <property name="work" value="${project.build.directory}/npm"/>
                      <property name="bundle" value="${project.build.outputDirectory}/org/roamkit/lab/web/jspsych.js"/>
                    </ant>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- The tests that drive Chromium and Firefox: see .ci/steps/50-browser. -->
    <profile>
      <id>browser</id>
      <properties>
        <skippedSources>none</skippedSources>
      </properties>
      <dependencies>
        <dependency>
          <groupId>com.microsoft.playwright</groupId>
          <artifactId>playwright</artifactId>
          <version>1.64.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
