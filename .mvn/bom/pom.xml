<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent, whose versions of test libraries would reach every project that imports this. -->
  <groupId>dev.gatun</groupId>
  <artifactId>gatun-bom</artifactId>
  <version>1.0.0</version>
  <packaging>pom</packaging>

  <description>One version for all of Gatun's libraries.</description>

  <licenses>
    <license>
      <name>MIT</name>
      <url>https://opensource.org/license/mit</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.gatun</groupId>
        <artifactId>ecs-memory</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gatun</groupId>
        <artifactId>ecs-simd</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gatun</groupId>
        <artifactId>ecs-codegen</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gatun</groupId>
        <artifactId>ecs-query</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gatun</groupId>
        <artifactId>ecs-spatial</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gatun</groupId>
        <artifactId>ecs-persist</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gatun</groupId>
        <artifactId>ecs-native</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gatun</groupId>
        <artifactId>ecs-experiment</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gatun</groupId>
        <artifactId>ecs-spark</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gatun</groupId>
        <artifactId>render-vk</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <!-- Lets "./mvnw spotless:apply", which a failed check suggests, pass over this module. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
