plugins { application }

repositories {
  mavenLocal { content { includeGroup("dev.gatun") } }
  mavenCentral()
}

dependencies {
  implementation(platform("dev.gatun:gatun-bom:1.0.0"))
  annotationProcessor(platform("dev.gatun:gatun-bom:1.0.0"))
  annotationProcessor("dev.gatun:ecs-codegen")
  implementation("dev.gatun:ecs-query")
  implementation("dev.gatun:render-vk") // Only for drawing.
}

java { toolchain { languageVersion = JavaLanguageVersion.of(25) } }

application {
  mainClass = "game.Fountain"
  applicationDefaultJvmArgs =
    listOf("--add-modules=jdk.incubator.vector", "--enable-native-access=ALL-UNNAMED")
}
