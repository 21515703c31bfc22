<?xml version="1.0" encoding="UTF-8"?>
<!-- Beam's Flink job server, put together from the plain runner and its dependencies. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>cqa</groupId>
  <artifactId>flink-job-server</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.beam</groupId>
      <artifactId>beam-runners-flink-1.19</artifactId>
      <version>2.70.0</version>
    </dependency>
  </dependencies>
</project>
