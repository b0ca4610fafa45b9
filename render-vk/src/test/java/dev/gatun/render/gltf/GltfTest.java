package dev.gatun.render.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.render.asset.Bounds;
import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Model;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.asset.Texture;
import dev.gatun.render.error.RenderError;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GltfTest {
  /** Four corners of a square, then an index list 0, 1, 9 and a byte of padding. */
  private static final byte[] DATA = data();

  @TempDir Path folder;

  private static byte[] data() {
    ByteBuffer bytes = ByteBuffer.allocate(52).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(new float[] {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
    return bytes.put(48, new byte[] {0, 1, 9}).array();
  }

  private static String model(String uri, String primitive, String nodes, String extra) {
    return """
    {"asset": {"version": "2.0"},
     "buffers": [{"byteLength": 52, "uri": "%s"}],
     "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 4}],
     "accessors": [
       {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
       {"bufferView": 1, "componentType": 5121, "count": 3, "type": "SCALAR"},
       {"bufferView": 1, "componentType": 5121, "count": 4, "type": "SCALAR", "normalized": true}],
     "meshes": [{"primitives": [{"attributes": {"POSITION": 0}%s}]}],
     "nodes": [%s]%s}
    """
        .formatted(uri, primitive, nodes, extra);
  }

  private static String embedded(String primitive, String nodes, String extra) {
    return model(
        "data:application/octet-stream;base64," + Base64.getEncoder().encodeToString(DATA),
        primitive,
        nodes,
        extra);
  }

  private Path save(String json) throws IOException {
    return Files.writeString(
        Files.createDirectories(folder.resolve("model")).resolve("m.gltf"), json);
  }

  private Path referring(String uri) throws IOException {
    return save(model(uri, "", "{\"mesh\": 0}", ""));
  }

  private static Model.Part onlyPart(Path file) {
    return Gltf.read(file).nodes().getLast().parts().getFirst();
  }

  private static void refuses(Path file, RenderError code, String cause) {
    assertThatThrownBy(() -> Gltf.read(file))
        .hasMessageStartingWith(code.label())
        .hasMessageContaining(file.toString())
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({
    "0, POINTS, 0123",
    "1, LINES, 0123",
    "2, LINES, 01122330",
    "3, LINES, 011223",
    "4, TRIANGLES, 012",
    "5, TRIANGLES, 012132",
    "6, TRIANGLES, 012023"
  })
  void unrollsEveryPrimitiveMode(int mode, Geometry.Topology topology, String indices)
      throws IOException {
    Geometry geometry =
        onlyPart(save(embedded(", \"mode\": " + mode, "{\"mesh\": 0}", ""))).geometry();
    assertThat(geometry.topology()).isEqualTo(topology);
    assertThat(geometry.indices()).isEqualTo(indices.chars().map(c -> c - '0').toArray());
  }

  @Test
  void composesNodesAndSplitsMirroringMatrices() throws IOException {
    String nodes =
        """
        {"mesh": 0, "matrix": [0,2,0,0, 3,0,0,0, 0,0,1,0, 0,0,5,1]},
        {"children": [0], "translation": [10, 0, 0]}\
        """;
    Bounds bounds = Gltf.read(save(embedded("", nodes, ""))).bounds();
    assertThat(bounds.min().distance(10, 0, 5)).isLessThan(1e-5f);
    assertThat(bounds.max().distance(13, 2, 5)).isLessThan(1e-5f);
  }

  @Test
  void bakesSkinsWithTheirJointsAndIgnoresTheMeshNodesTransform() throws IOException {
    String json =
        embedded(
                "",
                "{\"mesh\": 0, \"skin\": 0, \"scale\": [9, 9, 9]}, {\"translation\": [0, 7, 0]}",
                ", \"skins\": [{\"joints\": [1]}]")
            .replace("\"POSITION\": 0", "\"POSITION\": 0, \"JOINTS_0\": 3, \"WEIGHTS_0\": 4")
            .replace(
                "\"normalized\": true}",
                """
                "normalized": true}, {"componentType": 5121, "count": 4, "type": "VEC4"},
                {"bufferView": 2, "componentType": 5121, "count": 4, "type": "VEC4", "normalized": true}\
                """)
            .replace(
                "\"byteLength\": 4}]", "\"byteLength\": 4}, {\"buffer\": 1, \"byteLength\": 16}]")
            .replace(
                "\"}],\n \"bufferViews",
                "\"}, {\"byteLength\": 16, \"uri\": \"w.bin\"}],\n \"bufferViews");
    Path file = save(json);
    Files.write(file.resolveSibling("w.bin"), HexFormat.of().parseHex("ff000000".repeat(4)));
    Bounds bounds = Gltf.read(file).bounds();
    assertThat(bounds.min().distance(0, 7, 0)).isLessThan(1e-5f);
    assertThat(bounds.max().distance(1, 8, 0)).isLessThan(1e-5f);
  }

  @Test
  void appliesDefaultMorphWeights() throws IOException {
    Path file =
        save(
            embedded(
                ", \"targets\": [{\"POSITION\": 0}]", "{\"mesh\": 0, \"weights\": [0.5]}", ""));
    assertThat(Gltf.read(file).bounds().max().distance(1.5f, 1.5f, 0)).isLessThan(1e-5f);
  }

  @Test
  void readsMaterials() throws IOException {
    String materials =
        """
        , "materials": [{"alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true, "unknown": 1,
          "emissiveFactor": [1, 0, 0], "pbrMetallicRoughness": {"metallicFactor": 0.5},
          "extensions": {"KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 4}}}]
        """;
    assertThat(onlyPart(save(embedded(", \"material\": 0", "{\"mesh\": 0}", materials))).surface())
        .isEqualTo(
            Surface.builder()
                .alpha(Surface.Alpha.MASK)
                .cutoff(0.25f)
                .doubleSided(true)
                .unlit(true)
                .emissive(4, 0, 0)
                .metallic(0.5f)
                .roughness(1)
                .build());
  }

  @ParameterizedTest
  @CsvSource({
    "a b+ü.bin, a b+ü.bin",
    "a%20b+c.bin, a b+c.bin",
    "100%.bin, 100%.bin",
    ".\\\\a.bin, a.bin"
  })
  void findsFilesHoweverTheirNamesAreEscaped(String uri, String name) throws IOException {
    Assumptions.assumeTrue(
        Charset.forName(System.getProperty("sun.jnu.encoding")).newEncoder().canEncode(name));
    Path file = referring(uri);
    Files.write(file.resolveSibling(name), DATA);
    assertThat(onlyPart(file).geometry().vertexCount()).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource({
    "9728, false, NONE",
    "9729, true, NONE",
    "9984, false, NEAREST",
    "9985, true, NEAREST",
    "9986, false, LINEAR",
    "9987, true, LINEAR"
  })
  void readsEachFilterForShrinking(int minFilter, boolean smooth, Texture.Mipmaps mipmaps)
      throws IOException {
    new Picture(1, 1, new byte[4]).write(folder.resolve("model/dot.png"));
    String textured =
        """
        , "materials": [{"emissiveTexture": {"index": 0}}], "images": [{"uri": "dot.png"}],
        "textures": [{"source": 0, "sampler": 0}], "samplers": [{"magFilter": %s, "minFilter": %s}]
        """
            .formatted(smooth ? 9728 : 9729, minFilter);
    Model.Part part = onlyPart(save(embedded(", \"material\": 0", "{\"mesh\": 0}", textured)));
    assertThat(part.surface().textures().values())
        .singleElement()
        .returns(!smooth, Texture::smooth)
        .returns(smooth, Texture::smoothWhenSmall)
        .returns(mipmaps, Texture::mipmaps);
  }

  @Test
  void readsAFileWithAByteOrderMark() throws IOException {
    assertThat(
            onlyPart(save("\uFEFF" + embedded("", "{\"mesh\": 0}", ""))).geometry().vertexCount())
        .isEqualTo(4);
  }

  @Test
  void refusesUrisThatNameAServer() throws IOException {
    try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      server.setSoTimeout(50);
      for (String scheme : List.of("http://", "HTTPS://", "//", "\\\\\\\\", "jar:http://")) {
        refuses(
            referring(scheme + "localhost:" + server.getLocalPort() + "/a.bin"),
            RenderError.FORBIDDEN_URI,
            "localhost");
      }
      assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
    }
  }

  @Test
  void staysInItsFolderUnlessAllowed() throws IOException {
    Path outside = Files.write(folder.resolve("outside.bin"), DATA);
    Files.createSymbolicLink(referring("x").resolveSibling("link.bin"), outside);
    for (String uri :
        List.of("../outside.bin", "%2e%2e%2Foutside.bin", outside.toString(), "link.bin")) {
      Path file = referring(uri);
      refuses(file, RenderError.FORBIDDEN_URI, uri);
      assertThat(Gltf.read(file, folder).nodes()).hasSize(1);
    }
  }

  @Test
  void namesAnUnsupportedRequiredExtension() throws IOException {
    Path file =
        save(embedded("", "{}", ", \"extensionsRequired\": [\"KHR_draco_mesh_compression\"]"));
    refuses(file, RenderError.UNSUPPORTED_EXTENSION, "KHR_draco_mesh_compression");
  }

  @Test
  void namesWhatIsWrongWithABrokenModel() throws IOException {
    RenderError bad = RenderError.BAD_MODEL;
    refuses(folder.resolve("none.glb"), bad, "no readable file");
    refuses(referring("gone.bin"), bad, "gone.bin");
    refuses(save(""), bad, "not a valid glTF");
    refuses(save("{\n\"asset\": oops}"), bad, "syntax error at line 2");
    refuses(save("{\"asset\": {"), bad, "ends too early at line 1");
    refuses(save("{\"asset\": {\"version\": \"1.0\"}}"), bad, "version");
    refuses(save(embedded(", \"indices\": 1", "{\"mesh\": 0}", "")), bad, "Index 9");
    refuses(save(embedded(", \"mode\": 9", "{\"mesh\": 0}", "")), bad, "mode");
    refuses(save(embedded("", "{\"mesh\": 5}", "")), bad, "mesh 5");
    refuses(save(embedded("", "{\"scale\": [2, 2]}", "")), bad, "scale");
    refuses(
        save(embedded("", "{\"children\": [0]}", ", \"scenes\": [{\"nodes\": [0]}]")),
        bad,
        "own ancestor");
    refuses(
        save(embedded("", "{\"mesh\": 0}", "").replaceFirst("\"count\": 4", "\"count\": 400")),
        bad,
        "4800");
    refuses(
        save(
            embedded("", "{\"mesh\": 0}", "")
                .replaceFirst("\"count\": 4", "\"count\": 2000000000")),
        RenderError.RENDER_LIMIT,
        "2000000000");
    refuses(save(embedded("", "{\"mesh\": {}}", "")), bad, "nodes[].mesh has the wrong kind");
    refuses(
        save(embedded("", "{\"rotation\": [0, 0, 0, 2]}", "")),
        bad,
        "nodes[].rotation is out of range");
  }

  @Test
  void forgivesEmptyListsNullsAndRounding() throws IOException {
    String node =
        "{\"mesh\": 0, \"children\": [], \"name\": null, \"rotation\": [0, -1.0000002, 0, 0]}";
    Model model = Gltf.read(save(embedded(", \"targets\": []", node, ", \"extensionsUsed\": []")));
    assertThat(model.nodes().getLast().rotation().y()).isEqualTo(-1);
  }

  /** The sparse part gives elements 0 and 1 the last two corners. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"\"bufferView\": 0, | 010 110 010 110", "'' | 010 110 000 000"})
  void readsSparseAccessorsWithAndWithoutABase(String base, String corners) throws IOException {
    String sparse =
        """
        {%s "sparse": {"count": %s, "indices": {"bufferView": 1, "componentType": 5121},
          "values": {"bufferView": 0, "byteOffset": %s}}, "componentType": 5126\
        """;
    String dense = embedded("", "{\"mesh\": 0}", "");
    String first = "{\"bufferView\": 0, \"componentType\": 5126";
    assertThat(cornersOf(dense.replace(first, sparse.formatted(base, 2, 24)))).isEqualTo(corners);
    refuses(
        save(dense.replace(first, sparse.formatted(base, 3, 0))),
        RenderError.BAD_MODEL,
        "element 9");
  }

  @Test
  void readsInterleavedDataUpToItsLastByte() throws IOException {
    String json =
        embedded(", \"mode\": 0", "{\"mesh\": 0}", "")
            .replace("\"byteLength\": 48}", "\"byteLength\": 48, \"byteStride\": 24}")
            .replaceFirst("\"count\": 4", "\"byteOffset\": 12, \"count\": 2");
    assertThat(cornersOf(json)).isEqualTo("100 110");
  }

  private String cornersOf(String json) throws IOException {
    Geometry geometry = onlyPart(save(json)).geometry();
    float[] v = geometry.interleaved();
    return IntStream.range(0, geometry.vertexCount())
        .map(i -> i * v.length / geometry.vertexCount())
        .mapToObj(i -> "" + (int) v[i] + (int) v[i + 1] + (int) v[i + 2])
        .collect(Collectors.joining(" "));
  }

  @Test
  void readsAVeryDeepTree() throws IOException {
    String nodes =
        IntStream.range(1, 20_000)
            .mapToObj(i -> "{\"children\": [" + i + "]}, ")
            .collect(Collectors.joining());
    assertThat(Gltf.read(save(embedded("", nodes + "{\"mesh\": 0}", ""))).nodes()).hasSize(20_000);
  }
}
