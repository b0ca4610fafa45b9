# shellcheck shell=bash
# Assembles the folder from which C, Lua and Python hosts run Gatun without a JDK, as the demo does.

# Marks a folder as one that "gatun dist" made, and so may replace.
DIST_MARKER=.gatun-dist

assemble_dist() {
  local out=$1 staging
  if [ -e "$out" ] && [ ! -f "$out/$DIST_MARKER" ] && ! rmdir "$out" 2>/dev/null; then
    say "$out exists, and is no dist folder. Name another one."
    exit 2
  fi
  staging=$STATE/dist
  rm -rf "$staging"
  mkdir -p "$staging"/{demo,jars}
  touch "$staging/$DIST_MARKER"
  cp "$ROOT/LICENSE" "$staging"
  # There is no libgatun for Windows, so there the folder has only the demo.
  is_windows || add_libgatun "$staging"
  add_demo "$staging"

  say 'trimming a Java runtime ...'
  quietly jlink "$JAVA_HOME/bin/jlink" --output "$staging/runtime" --no-header-files --no-man-pages \
    --strip-java-debug-attributes \
    --add-modules java.base,java.logging,java.sql,jdk.incubator.vector,jdk.jfr,jdk.management,jdk.unsupported ||
    die 'jlink failed.'

  rm -rf "$out"
  mkdir -p "$(dirname "$out")"
  mv "$staging" "$out"
  say "wrote $out"
}

add_libgatun() {
  local source=$ROOT/addons/native/src/main jar jars version
  mkdir -p "$1"/{include,lua,lib/pkgconfig,lib/cmake/Gatun}
  jar=$(echo "$ROOT"/addons/native/target/ecs-native-*[0-9].jar)
  version=${jar##*ecs-native-}
  IFS=$PATH_SEPARATOR read -r -a jars <<<"$(cat "$ROOT/addons/native/target/classpath.txt")"
  cp "$jar" "${jars[@]}" "$1/jars"
  cp "$source/c/gatun.h" "$1/include"
  cp -R "$source/lua/." "$1/lua"
  cp "$source/dist/GatunConfig.cmake" "$1/lib/cmake/Gatun"
  sed "s/@VERSION@/${version%.jar}/" "$source/dist/gatun.pc" >"$1/lib/pkgconfig/gatun.pc"
  say 'compiling libgatun ...'
  compile_libgatun "$source/c" "$1/lib" || die 'libgatun did not compile.'
}

# The demo's own jars stay out of "jars", so that hosts do not see its components.
add_demo() {
  local jar jars
  IFS=$PATH_SEPARATOR read -r -a jars <"$STATE/demo.classpath"
  for jar in "${jars[@]}"; do
    [ -e "$1/jars/${jar##*/}" ] || cp "$jar" "$1/demo"
  done
  cp -R "$ROOT/demo/bodies" "$1/demo"
  printf '%s\n' "${JVM_OPTIONS[@]}" >"$1/demo/jvm.options"
  if is_windows; then
    cp "$ROOT/demo/src/main/dist/gatun.cmd" "$1"
  else
    cp "$ROOT/demo/src/main/dist/gatun" "$1"
  fi
}

compile_libgatun() {
  local platform=(-I"$JAVA_HOME/include/linux" -o "$2/libgatun.so" "-Wl,-soname,libgatun.so" -ldl)
  if ! is_linux; then
    platform=(-I"$JAVA_HOME/include/darwin" -o "$2/libgatun.dylib" -install_name @rpath/libgatun.dylib)
  fi
  quietly cc "${CC:-cc}" -std=gnu11 -O2 -Wall -Wextra -shared -fPIC -pthread -I"$JAVA_HOME/include" \
    "$1"/*.c "${platform[@]}"
}
