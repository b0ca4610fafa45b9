package dev.gatun.experiment.table;

import dev.hardwood.OutputFile;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.writer.ParquetFileWriter;
import dev.hardwood.writer.RowWriter;
import dev.hardwood.writer.StructBuilder;
import dev.hardwood.writer.WriterConfig;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes {@link TableFormat#PARQUET}. */
final class ParquetTable implements TableWriter {
  /** A row group waits on the heap until it is full. Gzip is the codec that the JDK has. */
  private static final WriterConfig CONFIG =
      WriterConfig.builder()
          .rowGroupBufferTargetBytes(8 << 20)
          .codec(CompressionCodec.GZIP)
          .build();

  private final ParquetFileWriter file;
  private final RowWriter rows;

  ParquetTable(Table table, OutputStream out) throws IOException {
    FileSchema.Builder schema = FileSchema.builder("results");
    for (Column column : table.columns()) {
      if (column.type() == Column.Type.TEXT) {
        schema.addColumn(
            column.name(), typeOf(column), RepetitionType.OPTIONAL, LogicalType.string());
      } else {
        schema.addColumn(column.name(), typeOf(column), RepetitionType.OPTIONAL);
      }
    }
    file = ParquetFileWriter.create(new StreamFile(out), schema.build(), CONFIG);
    rows = file.rowWriter();
  }

  private static PhysicalType typeOf(Column column) {
    return switch (column.type()) {
      case BOOLEAN -> PhysicalType.BOOLEAN;
      case INT -> PhysicalType.INT32;
      case LONG -> PhysicalType.INT64;
      case FLOAT -> PhysicalType.FLOAT;
      case DOUBLE -> PhysicalType.DOUBLE;
      case TEXT -> PhysicalType.BYTE_ARRAY;
    };
  }

  @Override
  public void write(List<@Nullable Object> row) throws IOException {
    rows.writeRow(cells -> fill(cells, row));
  }

  private static void fill(StructBuilder cells, List<@Nullable Object> row) {
    for (int i = 0; i < row.size(); i++) {
      switch (row.get(i)) {
        case null -> cells.setNull(i);
        case Boolean truth -> cells.setBoolean(i, truth);
        case Integer number -> cells.setInt(i, number);
        case Long number -> cells.setLong(i, number);
        case Float number -> cells.setFloat(i, number);
        case Double number -> cells.setDouble(i, number);
        case Object text -> cells.setString(i, (String) text);
      }
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() throws IOException {
    file.close();
  }

  /**
   * The library's own file would replace whatever has its name, and that is the caller's choice.
   */
  private static final class StreamFile implements OutputFile {
    private final OutputStream out;
    private long position;

    StreamFile(OutputStream out) {
      this.out = new BufferedOutputStream(out);
    }

    @Override
    public void create() {}

    @Override
    public void write(ByteBuffer buffer) throws IOException {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.get(bytes);
      out.write(bytes);
      position += bytes.length;
    }

    @Override
    public long position() {
      return position;
    }

    @Override
    public void close() throws IOException {
      out.close();
    }

    @Override
    public void discard() throws IOException {
      out.close();
    }
  }
}
