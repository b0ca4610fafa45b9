package dev.gatun.experiment;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows as bytes, to the bit, on their way from a run to a file or a cluster's driver. */
final class RowCodec {
  private RowCodec() {}

  /** Each cell starts with a letter for its class, so that reading needs no schema. */
  static void write(List<@Nullable Object> row, DataOutputStream out) throws IOException {
    out.writeInt(row.size());
    for (Object cell : row) {
      switch (cell) {
        case null -> out.writeByte('-');
        case Boolean truth -> out.writeByte(truth ? 'Y' : 'N');
        case Integer number -> tagged('I', out).writeInt(number);
        case Long number -> tagged('L', out).writeLong(number);
        case Float number -> tagged('F', out).writeFloat(number);
        case Double number -> tagged('D', out).writeDouble(number);
        default -> writeText((String) cell, tagged('T', out));
      }
    }
  }

  /** Adds the next row's cells to the list. */
  static void read(DataInputStream in, List<@Nullable Object> row) throws IOException {
    for (int left = in.readInt(); left > 0; left--) {
      int tag = in.readByte();
      row.add(
          switch (tag) {
            case '-' -> null;
            case 'Y', 'N' -> tag == 'Y';
            case 'I' -> in.readInt();
            case 'L' -> in.readLong();
            case 'F' -> in.readFloat();
            case 'D' -> in.readDouble();
            case 'T' -> readText(in);
            default -> throw new IOException("a row is damaged");
          });
    }
  }

  /** {@code writeUTF} ends at 64 KiB. */
  static void writeText(String text, DataOutputStream out) throws IOException {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  static String readText(DataInputStream in) throws IOException {
    return new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8);
  }

  private static DataOutputStream tagged(char tag, DataOutputStream out) throws IOException {
    out.writeByte(tag);
    return out;
  }
}
