# shellcheck shell=bash
# shellcheck disable=SC2016,SC2030,SC2031 # Fake programs expand their own variables; a test is one subshell.
# A make-believe Linux machine for the launcher's tests: a JDK, no Vulkan, and an apt that
# "installs" empty files. Its programs record their calls. Every path on it has a space.

run_on_new_machine() (
  scratch=$(cd "$(mktemp -d)" && pwd -P)
  trap 'rm -rf "$scratch"' EXIT
  MACHINE="$scratch/a machine"
  PROJECT="$MACHINE/my project"
  unset JAVA_HOME JAVA_OPTS GATUN_SETUP DISPLAY LD_LIBRARY_PATH "${!VK_@}" "${!XDG_@}"
  mkdir -p "$MACHINE"/{bin,home,elsewhere} "$PROJECT"/{.mvn,tests/release/scripts,demo/src/main,bench}
  add_programs
  add_jdk "$MACHINE/usr/lib/jvm/jdk 25" 25.0.3
  add_project
  "$1"
)

add_file() {
  local path
  for path in "$@"; do
    mkdir -p "$(dirname "$MACHINE/$path")" && touch "$MACHINE/$path"
  done
}

add_program() {
  printf '#!/bin/sh\n%s\n' "$2" >"$1"
  chmod +x "$1"
}

add_jdk() {
  mkdir -p "$1/bin"
  echo "JAVA_VERSION=\"$2\"" >"$1/release"
  add_program "$1/bin/javac" ''
  add_program "$1/bin/java" 'echo "java '"$2"' $(printf "[%s] " "$@")in $PWD" >>"$MACHINE/calls"
    exit "$(cat "$MACHINE/java-status" 2>/dev/null || echo 0)"'
}

add_programs() {
  local name
  for name in bash cat chmod cksum cp dirname env find grep mkdir printf readlink rm sed sort touch xargs; do
    ln -s "$(type -P "$name")" "$MACHINE/bin/$name"
  done
  echo 0 >"$MACHINE/uid"
  printf '%s\n' libvulkan1 mesa-vulkan-drivers vulkan-validationlayers xvfb xauth xdotool \
    build-essential g++ cmake make pkg-config python3 git luajit libluajit-5.1-2 libluajit-5.1-dev \
    lammps fonts-dejavu-core fonts-wqy-microhei fonts-noto-color-emoji >"$MACHINE/apt-packages"
  add_jdk "$MACHINE/apt-jdk" 25.0.1
  add_program "$MACHINE/xvfb-run" 'shift 2; DISPLAY=:99 exec "$@"'
  add_program "$MACHINE/bin/uname" 'echo Linux'
  add_program "$MACHINE/bin/id" 'cat "$MACHINE/uid"'
  add_program "$MACHINE/bin/sudo" 'echo sudo >>"$MACHINE/calls"; exec "$@"'
  add_program "$MACHINE/bin/apt-cache" 'grep -qx "$2" "$MACHINE/apt-packages" && echo "  Candidate: 1.0"'
  add_program "$MACHINE/bin/apt-get" 'echo "apt-get $*." >>"$MACHINE/calls"
    cd "$MACHINE" && mkdir -p usr/lib/jvm usr/share/vulkan/icd.d usr/share/vulkan/explicit_layer.d
    fonts=usr/share/fonts/truetype
    for package; do
      case $package in
      temurin-25-jdk) cp -R apt-jdk usr/lib/jvm ;;
      libvulkan1) touch usr/lib/libvulkan.so.1 ;;
      mesa-vulkan-drivers) touch usr/share/vulkan/icd.d/lvp_icd.x86_64.json ;;
      vulkan-validationlayers) touch usr/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json ;;
      fonts-dejavu-core) mkdir -p $fonts/dejavu && touch $fonts/dejavu/DejaVuSans.ttf ;;
      fonts-wqy-microhei) mkdir -p $fonts/wqy && touch $fonts/wqy/wqy-microhei.ttc ;;
      fonts-noto-color-emoji) mkdir -p $fonts/noto && touch $fonts/noto/NotoColorEmoji.ttf ;;
      build-essential) cp xvfb-run bin/cc ;;
      g++) cp xvfb-run bin/c++ ;;
      lammps) cp xvfb-run bin/lmp ;;
      libluajit-5.1-2) touch usr/lib/libluajit-5.1.so.2 ;;
      libluajit-5.1-dev) mkdir -p usr/lib/pkgconfig && touch usr/lib/pkgconfig/luajit.pc ;;
      xvfb) cp xvfb-run bin/Xvfb && cp xvfb-run bin ;;
      *) touch "bin/${package##*/}" && chmod +x "bin/${package##*/}" ;;
      esac
    done'
}

add_project() {
  cp "$REAL_ROOT/gatun" "$PROJECT"
  cp -R "$REAL_ROOT"/.mvn/{find-jdk.sh,launcher} "$PROJECT/.mvn"
  # The copy's "gatun test" must not start these tests again.
  touch "$PROJECT"/tests/release/scripts/{launcher,install,dist}-test.sh
  touch "$PROJECT"/{pom.xml,demo/pom.xml,demo/src/main/Main.java}
  add_program "$PROJECT/mvnw" 'echo "mvnw $(printf "[%s] " "$@")DISPLAY=$DISPLAY JAVA_HOME=$JAVA_HOME" >>"$MACHINE/calls"
    echo Maven chatter
    echo library >"$MACHINE/library.jar"
    for module in demo bench examples addons/spark; do
      mkdir -p "${0%/*}/$module/target" && cd "${0%/*}/$module/target"
      [ "$module" != addons/spark ] || module=ecs-spark
      echo classes >"$module-1.jar"
      printf %s "$MACHINE/library.jar" >classpath.txt
    done
    exit "$(cat "$MACHINE/mvnw-status" 2>/dev/null || echo 0)"'
}

# Runs a command from a folder outside the project, seeing nothing of the real machine.
on_machine() (
  : >"$MACHINE/calls"
  cd "$MACHINE/elsewhere" || exit
  export MACHINE
  GATUN_SYSROOT=$MACHINE HOME=$MACHINE/home PATH=$MACHINE/bin "$@" >"$MACHINE/output" 2>&1
)

fail() {
  printf '%s\n--- output\n%s\n--- calls\n%s\n' "$1" "$(cat "$MACHINE/output")" "$(cat "$MACHINE/calls")"
  exit 1
}

# Runs the launcher and expects the status $1.
launch() {
  local status=0
  on_machine "$PROJECT/gatun" "${@:2}" || status=$?
  [ "$status" = "$1" ] || fail "gatun ${*:2}: expected status $1, got $status"
}

called() { grep -qF -- "$1" "$MACHINE/calls" || fail "expected a call with: $1"; }
not_called() { ! grep -qF -- "$1" "$MACHINE/calls" || fail "expected no call with: $1"; }
installed() { called "--no-install-recommends $*."; }
printed() { grep -q -- "$1" "$MACHINE/output" || fail "expected output with: $1"; }
not_printed() { ! grep -q -- "$1" "$MACHINE/output" || fail "expected no output with: $1"; }
