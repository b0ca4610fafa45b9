# shellcheck shell=bash
# What the commands need from the system.
#
# A need is a function have_NAME and a row in describe_need. A command lists its needs in its
# call to set_up. Tests point GATUN_SYSROOT at a folder that stands in for "/".

SYSROOT=${GATUN_SYSROOT-}

# Sets NEED_TITLE, and NEED_PACKAGES to the apt packages of which any one will do.
describe_need() {
  case $1 in
  jdk)
    NEED_TITLE="JDK $GATUN_JDK_VERSION (from adoptium.net, say; JAVA_HOME may point at it)"
    NEED_PACKAGES="openjdk-$GATUN_JDK_VERSION-jdk-headless temurin-$GATUN_JDK_VERSION-jdk"
    ;;
  vulkan_loader) NEED_TITLE='the Vulkan loader' NEED_PACKAGES=libvulkan1 ;;
  vulkan_driver) NEED_TITLE="a Vulkan driver (Mesa's lavapipe needs no GPU)" NEED_PACKAGES=mesa-vulkan-drivers ;;
  validation_layer) NEED_TITLE='the Vulkan validation layer' NEED_PACKAGES=vulkan-validationlayers ;;
  xvfb) NEED_TITLE='Xvfb' NEED_PACKAGES=xvfb ;;
  xauth) NEED_TITLE='xauth' NEED_PACKAGES=xauth ;;
  xdotool) NEED_TITLE='xdotool' NEED_PACKAGES=xdotool ;;
  latin_font) NEED_TITLE='the DejaVu fonts' NEED_PACKAGES=fonts-dejavu-core ;;
  cjk_font) NEED_TITLE='the font WenQuanYi Micro Hei' NEED_PACKAGES=fonts-wqy-microhei ;;
  emoji_font) NEED_TITLE='the font Noto Color Emoji' NEED_PACKAGES=fonts-noto-color-emoji ;;
  c_compiler) NEED_TITLE='a C compiler with its C library' NEED_PACKAGES=build-essential ;;
  cxx_compiler) NEED_TITLE='a C++ compiler' NEED_PACKAGES=g++ ;;
  cmake) NEED_TITLE='CMake' NEED_PACKAGES=cmake ;;
  make) NEED_TITLE='make' NEED_PACKAGES=make ;;
  pkg_config) NEED_TITLE='pkg-config' NEED_PACKAGES=pkg-config ;;
  git) NEED_TITLE='Git' NEED_PACKAGES=git ;;
  python) NEED_TITLE='Python 3' NEED_PACKAGES=python3 ;;
  luajit) NEED_TITLE='the luajit program' NEED_PACKAGES=luajit ;;
  luajit_library) NEED_TITLE="LuaJIT's library" NEED_PACKAGES=libluajit-5.1-2 ;;
  luajit_headers) NEED_TITLE="LuaJIT's headers and library" NEED_PACKAGES=libluajit-5.1-dev ;;
  lammps) NEED_TITLE='LAMMPS' NEED_PACKAGES=lammps ;;
  esac
}

have_jdk() { find_jdk >/dev/null; }

# Elsewhere the loader comes with the graphics driver (Windows) or with LWJGL (macOS).
have_vulkan_loader() { ! is_linux || have_library libvulkan.so.1; }

# A driver for hardware is of use only beside a GPU.
have_vulkan_driver() {
  ! is_linux || [ -n "${VK_DRIVER_FILES-}${VK_ICD_FILENAMES-}${VK_ADD_DRIVER_FILES-}" ] ||
    have_vulkan_manifest icd.d 'lvp_icd*.json' ||
    { have_gpu && have_vulkan_manifest icd.d '*.json'; }
}

have_validation_layer() {
  ! is_linux || [ -n "${VK_LAYER_PATH-}${VK_ADD_LAYER_PATH-}" ] ||
    have_vulkan_manifest explicit_layer.d 'VkLayer_khronos_validation*.json'
}

have_xvfb() { ! is_linux || { have_program Xvfb && have_program xvfb-run; }; }
have_xauth() { ! is_linux || have_program xauth; }
have_xdotool() { ! is_linux || have_program xdotool; }

have_latin_font() { have_font dejavu/DejaVuSans.ttf; }
have_cjk_font() { have_font wqy/wqy-microhei.ttc; }
have_emoji_font() { have_font noto/NotoColorEmoji.ttf; }

have_c_compiler() { have_program "${CC:-cc}"; }
have_cxx_compiler() { have_program "${CXX:-c++}"; }
have_cmake() { have_program cmake; }
have_make() { have_program make; }
have_pkg_config() { have_program pkg-config; }
have_git() { have_program git; }
have_python() { have_program python3; }
have_luajit() { have_program luajit; }
have_luajit_library() { ! is_linux || have_library libluajit-5.1.so.2; }
have_luajit_headers() { ! is_linux || have_library pkgconfig/luajit.pc; }
have_lammps() { have_program lmp; }

is_linux() { [ "$(uname -s)" = Linux ]; }

# Git Bash, MSYS2 or Cygwin.
is_windows() { [[ $(uname -s) =~ ^(MINGW|MSYS|CYGWIN) ]]; }

have_program() { command -v "$1" >/dev/null; }

# Tests look where Debian puts a font, and are skipped on other systems.
have_font() { ! have_program apt-get || any_exists "$SYSROOT/usr/share/fonts/truetype/$1"; }

any_exists() {
  local path
  for path in "$@"; do
    [ -e "$path" ] && return 0
  done
  return 1
}

have_gpu() { any_exists "$SYSROOT"/dev/dri/renderD* "$SYSROOT"/dev/nvidia[0-9]* "$SYSROOT"/dev/dxg; }

have_library() {
  local folder IFS=:
  for folder in ${LD_LIBRARY_PATH-}; do
    [ -e "$folder/$1" ] && return 0
  done
  any_exists "$SYSROOT"/usr{,/local}/{lib,lib64,lib/"$(uname -m)"-linux-gnu}/"$1"
}

# Looks for the pattern $2 in the folders named vulkan/$1 that the loader searches.
have_vulkan_manifest() {
  local folder IFS=:
  local folders="${XDG_CONFIG_HOME:-${HOME-}/.config}:${XDG_CONFIG_DIRS:-$SYSROOT/etc/xdg}:$SYSROOT/etc"
  folders+=":${XDG_DATA_HOME:-${HOME-}/.local/share}"
  folders+=":${XDG_DATA_DIRS:-$SYSROOT/usr/local/share:$SYSROOT/usr/share}"
  for folder in $folders; do
    # shellcheck disable=SC2086 # $2 is a pattern.
    any_exists "$folder/vulkan/$1"/$2 && return 0
  done
  return 1
}
