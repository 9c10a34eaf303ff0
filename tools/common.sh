# shellcheck shell=bash
# What tools/run, tools/test and .ci/run share: installing packages, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034 # The scripts that source this one use it.
program_packages=(g++ cmake make libtbb-dev libhwy-dev libstb-dev libtinyexr-dev libdeflate-dev
  libtinyobjloader-dev libfmt-dev libcli11-dev nlohmann-json3-dev libeigen3-dev libtinygltf-dev
  libcpp-httplib-dev libssl-dev zlib1g-dev libbrotli-dev liblcms2-dev libexif-dev pkg-config
  libfreetype-dev libpolyclipping-dev fonts-dejavu-core
  libcoin-dev libdraco-dev libmeshoptimizer-dev libwebp-dev)

say() {
  echo "$*" >&2
}

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

# install PACKAGE...: installs those that are missing. Without apt, CMake names what it cannot find.
install() {
  if ! command -v apt-get >/dev/null; then
    if ! command -v cmake >/dev/null; then
      say "There is no cmake, and no apt to install it with. Under Debian's names, this needs: $*"
      exit 2
    fi
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  say "Installing: ${missing[*]}"
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "There is no sudo. As root, run: apt-get install ${missing[*]}"
      exit 2
    fi
    as_root=(sudo)
  fi
  # A source that is out of reach should not stop packages that come from another.
  "${as_root[@]}" apt-get update -qq >&2 || say "Some package lists could not be updated."
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends "${missing[@]}" >/dev/null
}

# Puts the page's linter, type checker and browser driver on the PATH.
install_web_tools() {
  command -v npm >/dev/null || install npm
  local folder=$root/tools/web
  if [[ ! $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]]; then
    npm ci --prefix "$folder" --silent
  fi
  PATH=$folder/node_modules/.bin:$PATH
}

cores() {
  getconf _NPROCESSORS_ONLN
}

# configure PRESET [OPTION...]: shows CMake's output only if it fails.
configure() {
  local log
  if ! log=$(cd "$root" && cmake --preset "$@" 2>&1); then
    say "$log"
    exit 2
  fi
}

# build FOLDER TARGET...: shows a line for each file compiled, and nothing if there is none.
build() {
  local folder=$1
  shift
  cmake --build "$root/$folder" --parallel "$(cores)" --target "$@" |
    sed -e '/Built target/d' -e '/no work to do/d' -e '/Re-checking globbed/d' >&2 || exit 2
}
