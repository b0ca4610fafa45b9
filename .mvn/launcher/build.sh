# shellcheck shell=bash
# Builds a module when its sources have changed, and starts its main class.

STATE=$ROOT/target/launcher

JVM_OPTIONS=(
  --add-modules=jdk.incubator.vector
  --enable-native-access=ALL-UNNAMED
  -Dorg.lwjgl.system.memoryBackend=ffm
  -Djoml.nounsafe=true
)

# Goes before a module's class path, and ends in a separator.
FIRST_JARS=

PATH_SEPARATOR=:
! is_windows || PATH_SEPARATOR=';'

# Cocoa opens windows on no other thread.
[ "$(uname -s)" != Darwin ] || JVM_OPTIONS+=(-XstartOnFirstThread)

# Runs a command with its output in the log named $1, which is shown only if the command fails.
quietly() {
  local log=$STATE/$1.log
  shift
  mkdir -p "$STATE"
  "$@" </dev/null >"$log" 2>&1 && return 0
  cat "$log" >&2
  return 1
}

# Goes by content, because checkouts and unpacked archives do not keep times in order.
source_checksum() (
  cd "$ROOT" || exit
  printf '%s\n' "$ROOT" "$JAVA_HOME" "$(uname -sm)"
  find . \( -name .git -o -name target \) ! -path '*/src/*' -prune -o -type f \
    \( -path './.mvn/*' -o -name pom.xml -o -path '*/src/main/*' \) -exec cksum {} + |
    LC_ALL=C sort | cksum
)

# Covers the jars too, which a build by hand or a cleared Maven cache may have changed.
jar_checksum() {
  local jars
  [ -f "$STATE/$1.classpath" ] || return 0
  IFS=$PATH_SEPARATOR read -r -a jars <"$STATE/$1.classpath"
  { cksum "${jars[@]}" 2>&1 || true; } | cksum
}

# Runs Maven without tests and linters.
quick_maven() {
  # A build is over before the optimizing compiler pays for itself.
  MAVEN_OPTS="-XX:TieredStopAtLevel=1 ${MAVEN_OPTS-}" quietly build \
    "$ROOT/mvnw" -B -q -f "$ROOT/pom.xml" -Dquick -Dmaven.test.skip=true "$@" || die 'the build failed.'
}

# Takes a module's folder, and perhaps its artifact's name and the scope of its class path.
build_if_changed() {
  local folder=$1 module=${2:-${1##*/}} scope=${3:-runtime} sources jar
  local stamp=$STATE/$module.stamp
  sources=$(source_checksum)
  if [ -f "$stamp" ] && [ "$(cat "$stamp")" = "$sources $(jar_checksum "$module")" ]; then
    return 0
  fi
  say "building $module ..."
  rm -f "$stamp" "$ROOT/$folder/target/$module"-*.jar
  quick_maven -pl "$folder" -am package dependency:build-classpath -DincludeScope="$scope" \
    -Dmdep.outputFile=target/classpath.txt
  jar=$(echo "$ROOT/$folder/target/$module"-*.jar)
  ! is_windows || jar=$(cygpath --windows "$jar")
  printf '%s\n' "$jar$PATH_SEPARATOR$(cat "$ROOT/$folder/target/classpath.txt")" >"$STATE/$module.classpath"
  printf '%s\n' "$sources $(jar_checksum "$module")" >"$stamp"
}

build_module() { with_build_lock build_if_changed "$@"; }

with_build_lock() {
  mkdir -p "$STATE"
  {
    # Launchers that start together would write over each other's class files.
    ! have_program flock || flock 9
    "$@"
  } 9>"$STATE/build.lock"
}

# Replaces the launcher with the main class $2 of the module in the folder $1.
run_module() {
  local module=${1##*/} main_class=$2 option
  build_module "$1"
  shift 2

  # xargs splits JAVA_OPTS as a shell does, quotes included, but expands and runs nothing.
  if [ -n "${JAVA_OPTS-}" ]; then
    local options
    options=$(xargs printf '%s\n' <<<"$JAVA_OPTS" 2>/dev/null) || die 'JAVA_OPTS has an unmatched quote.'
    while IFS= read -r option; do
      [ -z "$option" ] || JVM_OPTIONS+=("$option")
    done <<<"$options"
  fi
  # Java decodes arguments and file names by the locale, and the C locale has only ASCII.
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX) export LC_ALL=C.UTF-8 ;;
  esac
  exec "$JAVA_HOME/bin/java" "${JVM_OPTIONS[@]}" -cp "$FIRST_JARS$(cat "$STATE/$module.classpath")" "$main_class" "$@"
}
