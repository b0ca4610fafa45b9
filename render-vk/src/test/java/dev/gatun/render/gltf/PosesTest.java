package dev.gatun.render.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Geometry.Attribute;
import dev.gatun.render.asset.Model;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Morph targets and skins. */
class PosesTest {
  private static final float[] TRIANGLE = {0, 0, 0, 1, 0, 0, 0, 1, 0};

  private final List<String> buffers = new ArrayList<>();
  private final List<String> views = new ArrayList<>();
  private final List<String> accessors = new ArrayList<>();
  @TempDir Path folder;

  private int accessor(int componentType, int width, int count, byte[] bytes) {
    int index = accessors.size();
    buffers.add(
        "{\"byteLength\": %s, \"uri\": \"data:application/octet-stream;base64,%s\"}"
            .formatted(bytes.length, Base64.getEncoder().encodeToString(bytes)));
    views.add("{\"buffer\": %s, \"byteLength\": %s}".formatted(index, bytes.length));
    accessors.add(
        "{\"bufferView\": %s, \"componentType\": %s, \"count\": %s, \"type\": \"VEC%s\"}"
            .formatted(index, componentType, count, width));
    return index;
  }

  private int floats(int width, float... values) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(values);
    return accessor(5126, width, values.length / width, bytes.array());
  }

  private static float[] times(int count, float... values) {
    float[] all = new float[count * values.length];
    for (int i = 0; i < all.length; i++) {
      all[i] = values[i % values.length];
    }
    return all;
  }

  private int thrice(float... value) {
    return floats(value.length, times(3, value));
  }

  private Model read(String primitive, String rest) throws IOException {
    return Gltf.read(
        Files.writeString(
            folder.resolve("m.gltf"),
            """
            {"asset": {"version": "2.0"}, "buffers": %s, "bufferViews": %s, "accessors": %s,
             "meshes": [{"primitives": [{%s}]}], %s}
            """
                .formatted(buffers, views, accessors, primitive, rest)));
  }

  private static Geometry geometryOf(Model model) {
    return model.nodes().getLast().parts().getFirst().geometry();
  }

  private static void assertHas(Geometry geometry, Attribute attribute, float[] values) {
    assertThat(geometry.values(attribute).orElseThrow()).containsExactly(values, within(1e-6f));
  }

  @Test
  void morphsEveryAttribute() throws IOException {
    String primitive =
        """
        "attributes": {"POSITION": %s, "NORMAL": %s, "TANGENT": %s, "TEXCOORD_0": %s,
          "TEXCOORD_1": %s, "COLOR_0": %s},
        "targets": [{"NORMAL": %s, "TANGENT": %s, "TEXCOORD_0": %s, "COLOR_0": %s},
          {"TEXCOORD_1": %s, "COLOR_0": %s}]
        """
            .formatted(
                floats(3, TRIANGLE),
                thrice(0, 0, 1),
                thrice(1, 0, 0, -1),
                thrice(0, 0),
                thrice(1, 1),
                thrice(1, 0.5f, 0),
                thrice(2, 0, 0),
                thrice(0, 2, 0),
                thrice(2, 4),
                thrice(1, 4, -1),
                thrice(-1, 1),
                thrice(0, -1, 0, -0.25f));
    Geometry geometry =
        geometryOf(read(primitive, "\"nodes\": [{\"mesh\": 0, \"weights\": [0.5, 2]}]"));
    assertHas(geometry, Attribute.POSITION, TRIANGLE);
    assertHas(geometry, Attribute.NORMAL, times(3, 1, 0, 1));
    assertHas(geometry, Attribute.TANGENT, times(3, 1, 1, 0, -1));
    assertHas(geometry, Attribute.UV0, times(3, 1, 2));
    assertHas(geometry, Attribute.UV1, times(3, -1, 3));
    // Green passes 1 on the way, so it shows that only the sum is clamped.
    assertHas(geometry, Attribute.COLOR, times(3, 1, 0.5f, 0, 0.5f));
  }

  @Test
  void refusesATargetOfAnotherLength() {
    String primitive =
        "\"attributes\": {\"POSITION\": %s}, \"targets\": [{\"POSITION\": %s}]"
            .formatted(floats(3, TRIANGLE), floats(3, 1, 1, 1));
    assertThatThrownBy(() -> read(primitive, "\"nodes\": [{\"mesh\": 0, \"weights\": [1]}]"))
        .hasMessageContainingAll("m.gltf", "1 values of POSITION for 3 vertices");
  }

  /** Two triangles, of which a joint with this scale holds the second. */
  private Model skinned(String scale, int mode) throws IOException {
    byte[] joints = new byte[24];
    joints[12] = joints[16] = joints[20] = 1;
    return read(
        """
        "mode": %s,
        "attributes": {"POSITION": %s, "NORMAL": %s, "TANGENT": %s, "JOINTS_0": %s, "WEIGHTS_0": %s}
        """
            .formatted(
                mode,
                floats(3, times(2, TRIANGLE)),
                floats(3, times(6, 0, 0, 1)),
                floats(4, times(6, 1, 0, 0, 1)),
                accessor(5121, 4, 6, joints),
                floats(4, times(6, 1, 0, 0, 0))),
        """
        "skins": [{"joints": [2, 3]}],
        "nodes": [{"name": "Rig", "children": [1, 2, 3]}, {"name": "Body", "mesh": 0, "skin": 0},
          {"name": "Left"}, {"name": "Right", "scale": [%s]}]
        """
            .formatted(scale));
  }

  @Test
  void turnsRoundOnlyTheTrianglesThatAJointMirrors() throws IOException {
    Geometry geometry = geometryOf(skinned("-1, 1, 1", 4));
    assertThat(geometry.indices()).containsExactly(0, 1, 2, 3, 5, 4);
    assertHas(geometry, Attribute.NORMAL, times(6, 0, 0, 1));
    assertThat(geometry.values(Attribute.TANGENT).orElseThrow())
        .startsWith(1, 0, 0, 1)
        .endsWith(-1, 0, 0, -1);
    assertThat(geometryOf(skinned("-1, -1, 1", 4)).indices()).isSorted();
    assertThat(geometryOf(skinned("-1, 1, 1", 1)).indices()).as("lines").isSorted();
  }

  @Test
  void aJointThatFlattensKeepsTheNormals() throws IOException {
    assertHas(geometryOf(skinned("1, 1, 0", 4)), Attribute.NORMAL, times(6, 0, 0, 1));
  }

  @Test
  void aSkinnedMeshTakesItsNameToTheRoot() throws IOException {
    Model model = skinned("1, 1, 1", 4);
    assertThat(model.nodes())
        .extracting(Model.Node::name)
        .containsExactly("Rig", "", "Left", "Right", "Body");
    assertThat(model.nodes().getLast().parent()).isEqualTo(-1);
  }
}
