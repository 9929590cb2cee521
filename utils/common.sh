# shellcheck shell=bash
# What the scripts share. They source it, and then work from the project's root.
set -euo pipefail
caller=$PWD
cd "$(dirname "${BASH_SOURCE[0]}")/.."

say() { printf '\n== %s\n' "$*"; }

fail() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 1
}

from_caller() { (cd "$caller" && realpath --canonicalize-missing -- "$1"); }

require_writable() {
  local existing=$1
  while [[ ! -e $existing ]]; do existing=$(dirname "$existing"); done
  [[ -d $existing && -w $existing ]] || fail "cannot write to $1"
}

can_be_root() { ((EUID == 0)) || command -v sudo >/dev/null; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt_is_updated=false
apt_update() { $apt_is_updated || { as_root apt-get -qq update && apt_is_updated=true; }; }

# apt_install PACKAGE...: installs those that are missing.
apt_install() {
  local package missing=()
  for package; do
    dpkg-query -Wf '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  say "Installing with apt-get: ${missing[*]}"
  can_be_root || fail "that needs root, and there is no sudo. Install them as root."
  apt_update
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq -o Dpkg::Use-Pty=0 install --no-install-recommends "${missing[@]}" >/dev/null
}

# shellcheck disable=SC2034 # For the scripts that build pocl.
debian_pocl_source=/usr/src/pocl.tar.xz

# The major version of the LLVM that the installed pocl package depends on.
pocl_llvm() {
  dpkg-query -Wf '${Depends}\n' 'libpocl2*' | grep -oP -m 1 '\bclang-\K[0-9]+' ||
    fail "the system's pocl package depends on no Clang"
}

codename() { sed -n 's/^VERSION_CODENAME=//p' /etc/os-release; }

# packages PURPOSE...: prints those of utils/packages/ for this system, whose pocl must be installed.
packages() {
  local purpose llvm
  llvm=$(pocl_llvm) || exit
  for purpose; do
    sed -En "s/@LLVM@/$llvm/g; s/^$purpose( on $(codename))?: //p" utils/packages/*.txt
  done | tr ' ' '\n' | sort -u
}

# install_packages PURPOSE...: installs those of utils/packages/ that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    say "This system has no apt-get. Assuming that it has the equivalents of utils/packages/."
    return
  fi
  local wanted
  apt_install pocl-opencl-icd
  wanted=$(packages "$@")
  # shellcheck disable=SC2086 # One word for each package.
  apt_install $wanted
}

# build FOLDER [CMAKE_OPTION...]
build() {
  say "Building in $1"
  local generator=()
  [[ -e $1/CMakeCache.txt ]] || ! command -v ninja >/dev/null || generator=(-G Ninja)
  cmake -B "$1" "${generator[@]}" --log-level=WARNING "${@:2}"
  cmake --build "$1" --parallel "$(nproc)"
}

# python_environment FOLDER REQUIREMENTS VENV_COMMAND...: makes or updates it.
python_environment() {
  cmp -s "$2" "$1/requirements.txt" && return
  say "Installing $2 into $1"
  "${@:3}" "$1"
  "$1/bin/pip" install --quiet --requirement "$2"
  cp "$2" "$1/requirements.txt"
}
