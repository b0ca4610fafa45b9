#!/usr/bin/env bash
# Does what the README tells a new user to do: installs from a clone, and builds the starter project
# outside the checkout. Run it after a build, whose jars the clone's must equal.
set -euo pipefail

root=$(cd "$(dirname "$0")/../../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
. "$root/.mvn/find-jdk.sh"
java=$(find_jdk)/bin/java

fail() {
  echo "$1"
  exit 1
}

# The clone has the working tree's files, committed or not.
git -c init.defaultBranch=main init -q --bare origin.git
origin() { git -C "$root" --git-dir="$scratch/origin.git" --work-tree=. "$@"; }
origin add -A
origin -c user.name=test -c user.email=test@example.invalid -c commit.gpgSign=false commit -qm test
git clone -q "file://$scratch/origin.git" 'a clone'

# Gatun goes in a repository of the test's own. Other libraries come from the user's, if it has them.
repository=(-Dmaven.repo.local="$scratch/repository" -Dmaven.repo.local.tail="$HOME/.m2/repository")
list_jars=(dependency:build-classpath -DincludeScope=runtime -Dmdep.outputFile=target/jars.txt)
'a clone/gatun' install "${repository[@]}" "${list_jars[@]}"

for library in $(sed -n '/<dependencies>/,/<\/dependencies>/s/.*<artifactId>\(.*\)<.*/\1/p' "$root/.mvn/bom/pom.xml"); do
  [ "$library" != ecs-spark ] || continue # Only "install --spark" builds it.
  jar=$(echo repository/dev/gatun/"$library"/*/*[0-9].jar)
  cmp "$jar" "$(find "$root" -maxdepth 4 -path "*/target/${jar##*/}")" || fail "Two builds of $library differ."
  [ -s "${jar%.jar}-sources.jar" ] && [ -s "${jar%.jar}-javadoc.jar" ] ||
    fail "$library lacks its sources or its Javadoc."
done
echo 'ok: the install, whose jars are reproducible'

core=$(tr : '\n' <'a clone/ecs-query/core/target/jars.txt' | sed 's|.*/||; s/-[0-9.]*jar$//' | sort | xargs)
[ "$core" = 'ecs-memory ecs-simd jspecify' ] || fail "ecs-query pulls in: $core"
[ "$(grep -l lwjgl 'a clone'/{*,*/*}/target/jars.txt)" = 'a clone/render-vk/target/jars.txt' ] ||
  fail 'A library other than render-vk pulls in LWJGL.'
echo 'ok: the core needs no LWJGL'
[ ! -e 'a clone/addons/spark/target' ] && ! grep -E 'org/apache/(spark|hadoop)' 'a clone'/{*,*/*}/target/jars.txt ||
  fail 'The install needs Spark or Hadoop.'
echo 'ok: no library pulls in Spark'

cp -R 'a clone/examples/starter' game
cd game
maven() { MAVEN_OPTS=-XX:TieredStopAtLevel=1 '../a clone/mvnw' -B -q "${repository[@]}" "$@"; }

# Each way must print the same line and no warning, and draw the same picture.
check() {
  local way=$1
  shift
  "$@" >output 2>&1 || fail "$(cat output)"
  [ "$(grep -v 'incubator modules' output)" = 'Drew 20000 drops in fountain.png' ] || fail "$(cat output)"
  [ "$(wc -c <fountain.png)" -gt 50000 ] || fail 'The picture is all but empty.'
  [ ! -e earlier.png ] || cmp earlier.png fountain.png
  mv fountain.png earlier.png
  echo "ok: the starter, $way"
}

check 'on the class path' maven package exec:exec
check 'as a shaded jar' "$java" --add-modules jdk.incubator.vector --illegal-native-access=deny -jar target/game.jar

echo 'module game { requires dev.gatun.render; }' >src/main/java/module-info.java
maven compile "${list_jars[@]}"
check 'on the module path' "$java" --module-path "target/classes:$(cat target/jars.txt)" \
  --add-modules jdk.incubator.vector,ALL-MODULE-PATH --illegal-native-access=deny \
  --enable-native-access=dev.gatun.render,org.lwjgl,org.lwjgl.stb,org.lwjgl.vma -m game/game.Fountain
