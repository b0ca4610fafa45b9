#!/usr/bin/env bash
# Builds the native examples against a dist folder that has been moved, and runs them and the demo
# with no Java.
set -euo pipefail

root=$(cd "$(dirname "$0")/../../.." && pwd)
examples=$root/examples/native
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$root/gatun" dist "$scratch/made"
dist="$scratch/moved elsewhere"
mv "$scratch/made" "$dist"
cd "$scratch"

# An example ends in its output, each line of which follows "| ".
check() {
  local source=$1
  shift
  env -i PATH=/nonexistent LUA_PATH="$dist/lua/?.lua" "$@" >actual 2>errors || { cat actual errors && exit 1; }
  sed -n 's/^[ *#-]*| //p' "$examples/$source" | diff - actual
  ! grep -v 'incubator modules' errors || exit 1
  echo "ok: $source"
}

strict=(-Wall -Wextra -pedantic -Werror)
# xargs undoes pkg-config's escaping of the space.
PKG_CONFIG_PATH=$dist/lib/pkgconfig pkg-config --cflags --libs gatun |
  xargs "${CC:-cc}" -std=c99 "${strict[@]}" -o particles "$examples/particles.c"
check particles.c ./particles

cmake -S "$examples" -B build -DCMAKE_PREFIX_PATH="$dist" -DCMAKE_CXX_FLAGS="${strict[*]}" >cmake.log &&
  cmake --build build >>cmake.log || { cat cmake.log && exit 1; }
check engine.cpp build/engine

check movers.lua "$(command -v luajit)" "$examples/movers.lua"
check movers.py "$(python3 -c 'import sys; print(sys.executable)')" "$examples/movers.py" "$dist"

# A Java system needs more of the trimmed runtime than the other examples do.
. "$root/.mvn/find-jdk.sh"
processor=$(echo "$root"/ecs-query/codegen/target/ecs-codegen-*[0-9].jar):$(cat "$root/ecs-query/codegen/target/classpath.txt")
"$(find_jdk)/bin/javac" -nowarn --add-modules jdk.incubator.vector --processor-path "$processor" \
  -cp "$dist/jars/*" -d classes "$examples/Physics.java" 2>errors || { cat errors && exit 1; }
check mixed.lua "$(command -v luajit)" "$examples/mixed.lua" classes

LUA_PATH="$dist/lua/?.lua" luajit -e "
  local gatun = require 'gatun'
  assert(not pcall(gatun.start, { jvm_options = { '-Xunheard' } }))
  assert(select(2, pcall(gatun.world)):find('E907: The JVM failed to start earlier'))" 2>errors ||
  { cat errors && exit 1; }
echo 'ok: a JVM that failed is not tried again'

# Between them, these use each library that the demo has, and so each module of the trimmed runtime.
demo() {
  env PATH=/nonexistent JAVA_HOME=/nonexistent "$dist/gatun" "$@" >actual 2>errors ||
    { cat actual errors && exit 1; }
  ! grep -v 'incubator modules' errors || exit 1
}
demo demo script --headless --size 160x90 --frames 3 --entities 100 --report report.json
[ -s script.png ] && grep -q '"device"' report.json || { echo 'The demo drew nothing.' && exit 1; }
demo demo view --headless --size 160x90 --frames 1 --input "$root/demo/src/test/resources/triangle.gltf"
demo demo nbody --no-render --frames 1000 --input "$dist/demo/bodies/jovian.csv" --save jovian.gatun
grep -q -- -0.169087605 actual || { cat actual && exit 1; }
demo inspect jovian.gatun
grep -q PointMass actual || { cat actual && exit 1; }
env PATH=/nonexistent "$dist/gatun" sweep wolves --set side=9,10 --steps 2 --out r.parquet --chart r.svg >actual 2>&1 &&
  [ -s r.parquet ] && [ -s r.svg ] || { cat actual && exit 1; }
demo doctor
[ -s gatun-doctor.zip ] && grep -q 'All checks passed' actual || { cat actual && exit 1; }
echo 'ok: the demo'

mv "$dist/runtime" "$scratch/no runtime"
if env -i ./particles 2>errors || ! grep -q 'E907: Cannot load a JVM' errors; then
  echo 'A host without a runtime did not get E907:' && cat errors && exit 1
fi
echo 'ok: a missing runtime is an error'
