#!/usr/bin/env bash
# Tests the launcher on the make-believe machines of fake-machine.sh.
# shellcheck disable=SC2031 # Each test runs in one subshell with its machine.
set -uo pipefail

REAL_ROOT=$(cd "$(dirname "$0")/../../.." && pwd)
. "$REAL_ROOT/tests/release/scripts/fake-machine.sh"

test_uses_jdk_25_when_the_default_is_older() {
  add_jdk "$MACHINE/opt/old" 17.0.15
  add_jdk "$MACHINE/usr/lib/jvm/a-newer" 27
  JAVA_HOME=$MACHINE/opt/old launch 0 demo --no-render
  called "java 25.0.3"
  called "JAVA_HOME=$MACHINE/usr/lib/jvm/jdk 25"
}

test_prefers_a_suitable_java_home() {
  add_jdk "$MACHINE/mine" 25.0.9
  # More candidates than a pipe holds, so the search ends before the list does.
  mkdir "$MACHINE/usr/lib/jvm/$(printf %0200d 0)"{1..400}
  JAVA_HOME=$MACHINE/mine launch 0 demo --no-render
  called "java 25.0.9"
}

test_takes_a_newer_jdk_but_no_bare_runtime() {
  rm "$MACHINE/usr/lib/jvm/jdk 25/bin/javac"
  add_jdk "$MACHINE/home/.sdkman/candidates/java/26" 26
  launch 0 demo --no-render
  called "java 26"
}

test_mvnw_finds_jdk_25_itself() {
  add_jdk "$MACHINE/opt/old" 17.0.15
  cp "$REAL_ROOT/mvnw" "$PROJECT/mvnw"
  JAVA_HOME=$MACHINE/opt/old MVNW_VERBOSE=debug on_machine "$PROJECT/mvnw" --version
  printed "JAVA_HOME=.*/usr/lib/jvm/jdk 25"
  rm -r "$MACHINE/usr/lib/jvm"
  JAVA_HOME=$MACHINE/opt/old on_machine "$PROJECT/mvnw" --version
  printed "no JDK 25 was found"
}

test_passes_arguments_and_java_opts_from_the_callers_folder() {
  JAVA_OPTS="-Xmx64m -Dname='a b' -Dglob=* -Dtext=\$(id)" launch 0 demo nbody --input 'my *.csv' '' --no-render
  called "[-Xmx64m] [-Dname=a b] [-Dglob=*] [-Dtext=\$(id)] [-cp] [$PROJECT/demo/target/demo-1.jar:$MACHINE/library.jar]"
  called "[dev.gatun.demo.Main] [nbody] [--input] [my *.csv] [] [--no-render] in $MACHINE/elsewhere"
}

test_works_through_a_link() {
  ln -s "$PROJECT/gatun" "$MACHINE/elsewhere/link"
  on_machine ./link demo --no-render
  called dev.gatun.demo.Main
}

test_hands_back_the_programs_status() {
  echo 2 >"$MACHINE/java-status"
  launch 2 demo --no-render
}

test_refuses_an_unknown_command() {
  launch 2 dmeo
  printed 'no command "dmeo"'
  launch 2
  printed Usage
  launch 0 --help
  not_called mvnw
}

test_runs_an_example_by_name() {
  local topic=$PROJECT/examples/src/main/java/dev/gatun/examples/topic
  mkdir -p "$topic"
  echo 'static void main() {}' >"$topic/Short.java"
  launch 0 example
  printed Short
  launch 2 example Shor
  printed 'no example "Shor"'
  not_called mvnw
  launch 0 example Short
  called "[dev.gatun.examples.topic.Short]"
  not_called apt-get
}

test_installs_vulkan_for_an_example_that_draws() {
  local topic=$PROJECT/examples/src/main/java/dev/gatun/examples/rendering
  mkdir -p "$topic"
  echo 'static void main() {}' >"$topic/Drawing.java"
  launch 0 example Drawing
  installed libvulkan1 mesa-vulkan-drivers
}

test_builds_only_when_something_has_changed() {
  local source=$PROJECT/demo/src/main/Main.java
  expect_build
  touch "$source"
  mkdir "$PROJECT/demo/src/test" && echo test >"$PROJECT/demo/src/test/MainTest.java"
  expect_no_build
  echo edited >"$source" && touch -t 200101010000 "$source"
  expect_build
  mv "$source" "$source.renamed"
  expect_build
  echo edited >"$PROJECT/pom.xml"
  expect_build
  mkdir -p "$PROJECT"/addons/deep/{src/main/target,target}
  echo output >"$PROJECT/addons/deep/target/pom.xml"
  expect_no_build
  for source in pom.xml src/main/Deep.java src/main/target/Aim.java; do
    echo added >"$PROJECT/addons/deep/$source"
    expect_build
  done
  echo 'built by hand' >"$PROJECT/demo/target/demo-1.jar"
  expect_build
  rm "$MACHINE/library.jar"
  expect_build
  expect_no_build
}

expect_build() { launch 0 demo --no-render && called mvnw; }
expect_no_build() { launch 0 demo --no-render && not_called mvnw; }

test_shows_the_log_of_a_failed_build_and_tries_again() {
  expect_build
  not_printed 'Maven chatter'
  echo edited >"$PROJECT/pom.xml"
  echo 1 >"$MACHINE/mvnw-status"
  for _ in first second; do
    launch 1 demo --no-render
    printed 'Maven chatter'
    not_called dev.gatun.demo.Main
  done
}

test_installs_only_what_a_command_needs() {
  launch 0 demo --no-render --validate && not_called apt-get
  launch 0 demo --help && not_called apt-get
  launch 0 bench move && not_called apt-get
  launch 0 demo && installed libvulkan1 mesa-vulkan-drivers && not_called sudo
  launch 0 demo && not_called apt-get
  launch 0 demo --validate && installed vulkan-validationlayers
  launch 0 test && installed xvfb xauth xdotool fonts-dejavu-core fonts-wqy-microhei fonts-noto-color-emoji \
    build-essential g++ cmake make pkg-config python3 luajit libluajit-5.1-dev git
}

test_compares_with_the_peers_that_can_be_had() {
  launch 0 bench --compare && installed build-essential g++ lammps
  not_called gatun.bench.entt
  add_program "$MACHINE/bin/micromamba" 'echo "micromamba $*" >>"$MACHINE/calls"
    mkdir -p "$4/include/entt" && touch "$4/include/entt/entt.hpp"'
  launch 0 bench --compare --entt mine && not_called micromamba
  launch 0 bench --compare && called conda-forge
  launch 0 bench --compare && not_called micromamba
  called "[-Dgatun.bench.entt=$PROJECT/target/entt]"
  rm "$MACHINE"/bin/{apt-get,c++}
  launch 0 bench --compare && called dev.gatun.bench.Main
}

test_installs_lammps_only_for_the_melt() {
  launch 0 bench --compare melt --lammps mine && not_called apt-get
  launch 0 bench --compare --json melt move && installed build-essential g++
  launch 0 bench melt && not_called apt-get
  launch 0 bench --compare --json times.json 'move|Mel' && installed lammps
  launch 0 bench --compare && not_called apt-get
}

test_compares_without_lammps_where_it_cannot_be_had() {
  echo 1000 >"$MACHINE/uid"
  launch 0 bench --compare melt <<<n && not_called apt-get
  printed 'Debian package lammps'
  called dev.gatun.bench.Main
  printf '%s\n' build-essential g++ >"$MACHINE/apt-packages"
  launch 0 bench --compare <<<y && installed build-essential g++
  printed 'going on without it'
  called dev.gatun.bench.Main
}

test_installs_lavapipe_unless_a_driver_has_its_gpu() {
  add_file usr/lib/libvulkan.so.1 etc/vulkan/icd.d/nvidia_icd.json dev/nvidia0
  launch 0 demo && not_called apt-get
  rm "$MACHINE/dev/nvidia0"
  VK_DRIVER_FILES=mine.json launch 0 demo && not_called apt-get
  GATUN_SETUP=off launch 0 demo && not_called apt-get
  launch 0 demo && installed mesa-vulkan-drivers
}

test_asks_first_unless_root() {
  echo 1000 >"$MACHINE/uid"
  launch 1 demo </dev/null && not_called apt-get
  printed mesa-vulkan-drivers
  launch 1 demo <<<n && not_called apt-get
  launch 0 demo <<<y && called sudo
  installed libvulkan1 mesa-vulkan-drivers
}

test_names_what_to_install_without_apt() {
  rm "$MACHINE/bin/apt-get"
  launch 1 demo
  printed 'the Vulkan loader'
  not_called mvnw
}

test_installs_a_jdk_where_apt_has_one() {
  rm -r "$MACHINE/usr/lib/jvm"
  launch 1 demo --no-render
  printed 'apt could not provide'
  printed 'JDK 25'
  echo temurin-25-jdk >>"$MACHINE/apt-packages"
  launch 0 demo --no-render && installed temurin-25-jdk
}

test_installs_the_libraries_and_hands_on_maven_options() {
  launch 0 install '-Dmaven.repo.local=my repository'
  called '[install] [-Dmaven.repo.local=my repository]'
  not_called apt-get
  echo 1 >"$MACHINE/mvnw-status"
  launch 1 install
  printed 'Maven chatter'
  not_printed installed
}

test_builds_with_spark_only_when_asked() {
  for command in 'demo --no-render' 'sweep wolves' 'sweep --spark local --help' install 'bench move'; do
    rm -rf "$PROJECT/target"
    # shellcheck disable=SC2086 # The command is a list of words.
    launch 0 $command && called '[-pl]'
    not_called addons/spark
    not_called ecs-spark
  done
  launch 0 install --spark && called ,:ecs-spark
  not_called '[--spark]'
  launch 0 sweep wolves --spark 'local[2]' && called '[addons/spark]'
  called "[-Dspark.jars=$PROJECT/addons/spark/target/ecs-spark-1.jar,$PROJECT/demo/target/demo-1.jar,"
  called "[-cp] [$PROJECT/addons/spark/target/ecs-spark-1.jar:"
  called '[dev.gatun.demo.SweepCommand] [wolves] [--spark] [local[2]]'
}

test_the_doctor_offers_a_driver_and_goes_on_without() {
  launch 0 doctor --help && not_called apt-get
  echo 1000 >"$MACHINE/uid"
  launch 0 doctor --device 'my GPU' <<<n && not_called apt-get
  called '[dev.gatun.demo.DoctorCommand] [--device] [my GPU]'
  launch 0 doctor --validate <<<y && installed libvulkan1 mesa-vulkan-drivers vulkan-validationlayers
}

test_starts_on_the_first_thread_on_macos() {
  launch 0 demo --no-render && not_called FirstThread
  add_program "$MACHINE/bin/uname" 'echo Darwin'
  launch 0 demo && called '[-XstartOnFirstThread]'
  not_called apt-get
}

test_runs_the_demo_and_makes_a_dist_folder_in_git_bash() {
  local dist=$PROJECT/target/dist
  add_program "$MACHINE/bin/uname" 'echo MINGW64_NT-10.0'
  add_program "$MACHINE/bin/cygpath" 'echo "$2"'
  add_program "$MACHINE/usr/lib/jvm/jdk 25/bin/jlink" 'mkdir "$2"'
  ln -s "$(type -P mv)" "$MACHINE/bin"
  cp -R "$REAL_ROOT/demo/src/main/dist" "$PROJECT/demo/src/main"
  mkdir "$PROJECT/demo/bodies" && touch "$PROJECT/LICENSE"
  launch 0 demo && called "[-cp] [$PROJECT/demo/target/demo-1.jar;$MACHINE/library.jar]"
  not_called apt-get
  launch 0 dist && not_called apt-get
  for file in gatun.cmd runtime demo/{demo-1.jar,library.jar,jvm.options}; do
    [ -e "$dist/$file" ] || fail "the dist folder lacks $file"
  done
}

test_runs_all_checks_on_a_private_display() {
  DISPLAY=:0 launch 0 test
  called '[clean] [verify] DISPLAY=:99'
  not_called -Dquick
  echo 1 >"$MACHINE/mvnw-status"
  launch 1 test
}

passed=0 failed=0
for name in $(compgen -A function test_); do
  if run_on_new_machine "$name"; then
    passed=$((passed + 1))
  else
    failed=$((failed + 1))
    echo "FAILED: $name"
  fi
done
echo "launcher: $passed passed, $failed failed"
[ "$failed" = 0 ]
