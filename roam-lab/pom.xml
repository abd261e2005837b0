<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.roamkit</groupId>
    <artifactId>roam</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>roam-lab</artifactId>
  <description>Runs the experiments in a browser: web server, trial store and client.</description>

  <dependencies>
    <dependency>
      <groupId>org.roamkit</groupId>
      <artifactId>roam-core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
