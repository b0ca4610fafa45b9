# shellcheck shell=bash
# Assembles the folder from which C, Lua and Python hosts run Gatun without a JDK.

# Marks a folder as one that "gatun dist" made, and so may replace.
DIST_MARKER=.gatun-dist

assemble_dist() {
  local out=$1 source=$ROOT/ecs-native/src/main staging jars version
  if [ -e "$out" ] && [ ! -f "$out/$DIST_MARKER" ] && ! rmdir "$out" 2>/dev/null; then
    say "$out exists, and is no dist folder. Name another one."
    exit 2
  fi
  staging=$STATE/dist
  rm -rf "$staging"
  mkdir -p "$staging"/{include,jars,lua,lib/pkgconfig,lib/cmake/Gatun}
  touch "$staging/$DIST_MARKER"

  IFS=$PATH_SEPARATOR read -r -a jars <"$STATE/ecs-native.classpath"
  cp "${jars[@]}" "$staging/jars"
  cp "$source/c/gatun.h" "$staging/include"
  cp -R "$source/lua/." "$staging/lua"
  cp "$ROOT/LICENSE" "$staging"
  cp "$source/dist/GatunConfig.cmake" "$staging/lib/cmake/Gatun"
  version=${jars[0]##*ecs-native-}
  sed "s/@VERSION@/${version%.jar}/" "$source/dist/gatun.pc" >"$staging/lib/pkgconfig/gatun.pc"

  say 'compiling libgatun and trimming a Java runtime ...'
  compile_libgatun "$source/c" "$staging/lib" || die 'libgatun did not compile.'
  quietly jlink "$JAVA_HOME/bin/jlink" --output "$staging/runtime" --no-header-files --no-man-pages \
    --strip-java-debug-attributes \
    --add-modules java.base,java.logging,jdk.incubator.vector,jdk.jfr,jdk.management ||
    die 'jlink failed.'

  rm -rf "$out"
  mkdir -p "$(dirname "$out")"
  mv "$staging" "$out"
  say "wrote $out"
}

compile_libgatun() {
  local platform=(-I"$JAVA_HOME/include/linux" -o "$2/libgatun.so" "-Wl,-soname,libgatun.so" -ldl)
  if ! is_linux; then
    platform=(-I"$JAVA_HOME/include/darwin" -o "$2/libgatun.dylib" -install_name @rpath/libgatun.dylib)
  fi
  quietly cc "${CC:-cc}" -std=gnu11 -O2 -Wall -Wextra -shared -fPIC -pthread -I"$JAVA_HOME/include" \
    "$1"/*.c "${platform[@]}"
}
