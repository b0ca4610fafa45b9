# shellcheck shell=sh
# Finds the JDK that builds Gatun. Sourced by mvnw and by the launcher, so it is POSIX sh.

GATUN_JDK_VERSION=25

# Prints the feature version of the JDK in the folder $1; fails for a bare runtime.
jdk_version() {
  [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 1
  sed -n 's/^JAVA_VERSION="\([0-9][0-9]*\).*/\1/p' "$1/release" | grep .
}

# Prints folders that may hold a JDK, one a line, the user's own choices first.
jdk_candidates() (
  set +f
  printf '%s\n' "${JAVA_HOME-}"
  if javac=$(command -v javac); then
    javac=$(readlink -f "$javac" 2>/dev/null) && printf '%s\n' "${javac%/bin/javac}"
  fi
  system=${GATUN_SYSROOT-}
  home=${HOME-}
  printf '%s\n' \
    "$system"/usr/lib/jvm/* "$system"/usr/lib64/jvm/* "$system"/usr/java/* \
    "$system"/opt/java/* "$system"/opt/*jdk* \
    "$system"/Library/Java/JavaVirtualMachines/*/Contents/Home \
    "$system"/opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "$system"/usr/local/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "$system/c/Program Files"/*/jdk-* \
    "$home"/Library/Java/JavaVirtualMachines/*/Contents/Home \
    "$home"/.sdkman/candidates/java/* "$home"/.jdks/* "$home"/.gradle/jdks/* \
    "$home"/.asdf/installs/java/* "$home"/.local/share/mise/installs/java/*
)

# Prints the folder of a JDK 25, or else of a newer one; fails when there is neither.
# The exact version wins because the formatter and the linter reach into javac.
find_jdk() (
  newer=
  # No pipe here: leaving the loop early would kill its writer, which fails under "pipefail".
  while IFS= read -r candidate; do
    [ -n "$candidate" ] && version=$(jdk_version "$candidate") || continue
    if [ "$version" -eq "$GATUN_JDK_VERSION" ]; then
      printf '%s\n' "$candidate"
      exit 0
    fi
    if [ "$version" -gt "$GATUN_JDK_VERSION" ] && [ -z "$newer" ]; then
      newer=$candidate
    fi
  done <<CANDIDATES
$(jdk_candidates)
CANDIDATES
  [ -n "$newer" ] && printf '%s\n' "$newer"
)
