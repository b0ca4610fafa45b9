package dev.gatun.demo.scene;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** What a run measured, as one JSON object whose keys keep the order that they were put in. */
public final class Report {
  private final Map<String, Object> values = new LinkedHashMap<>();

  /** Takes a string, a number, a list or a map. NaN and the infinities are written as strings. */
  public Report put(String key, Object value) {
    values.put(key, value);
    return this;
  }

  /** Creates or replaces the file. */
  public void write(Path file) throws IOException {
    String json = new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(values);
    Files.writeString(file, json + System.lineSeparator());
  }
}
