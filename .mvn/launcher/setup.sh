# shellcheck shell=bash
# Installs the needs of needs.sh that are missing, or says what to install.

# Makes sure of the needs given as arguments, then exports JAVA_HOME.
set_up() {
  if [ "${GATUN_SETUP-}" != off ]; then
    find_missing "$@"
    if [ ${#MISSING[@]} -gt 0 ]; then
      say 'this command needs:'
      list_missing
      install_missing
      find_missing "$@"
    fi
    if [ ${#MISSING[@]} -gt 0 ]; then
      say 'apt could not provide this. Install it, then run the command again:'
      list_missing
      exit 1
    fi
  fi
  JAVA_HOME=$(find_jdk) || die "no JDK $GATUN_JDK_VERSION was found. Point JAVA_HOME at one."
  export JAVA_HOME
}

# Like set_up, for needs that a command can do without.
offer_to_install() {
  (set_up "$@") || say 'going on without it.'
}

find_missing() {
  local need
  MISSING=()
  for need in "$@"; do
    "have_$need" || MISSING+=("$need")
  done
}

list_missing() {
  local need
  for need in "${MISSING[@]}"; do
    describe_need "$need"
    printf '  - %s: Debian package %s\n' "$NEED_TITLE" "${NEED_PACKAGES// / or }" >&2
  done
}

install_missing() {
  local by_hand='install what is listed above, then run the command again.'
  local answer need package packages=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get)
  have_program apt-get || die "$by_hand"
  if [ "$(id -u)" != 0 ]; then
    have_program sudo || die "$by_hand"
    printf 'Install with "sudo apt-get"? [y/N] ' >&2
    read -r answer || echo >&2
    case $answer in
    [Yy] | [Yy][Ee][Ss]) apt=(sudo "${apt[@]}") ;;
    *) die "$by_hand" ;;
    esac
  fi

  # One unreachable repository fails the update, while the others may still have the packages.
  say 'updating the package lists ...'
  "${apt[@]}" -qq update </dev/null >&2 || true
  for need in "${MISSING[@]}"; do
    describe_need "$need"
    for package in $NEED_PACKAGES; do
      if apt_has "$package"; then
        packages+=("$package")
        break
      fi
    done
  done
  [ ${#packages[@]} -gt 0 ] || return 0
  say "installing ${packages[*]} ..."
  quietly setup "${apt[@]}" -o DPkg::Lock::Timeout=120 install -y --no-install-recommends "${packages[@]}" ||
    die "apt-get could not install ${packages[*]}."
}

apt_has() { [[ $(LC_ALL=C apt-cache policy "$1" 2>/dev/null) == *'Candidate: '[0-9]* ]]; }
