# shellcheck shell=bash
# Minimal Debian roots, each with a copy of the working tree in /srv/checkout. utils/check sources this.

# Where this machine's apt fetches Debian from.
debian_mirror() {
  # shellcheck disable=SC2016 # The field is apt's.
  apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Created-By: Packages' |
    grep -Em 1 '^(https?|file):'
}

can_make_roots() {
  command -v apt-get >/dev/null && can_be_root && as_root unshare --mount true &&
    apt_update && [[ $(debian_mirror) ]]
}

# Its mounts exist only in the namespace of each command, so none is under it here.
remove_root() { as_root rm -rf --one-file-system "$1"; }

# bootstrap FOLDER CODENAME MMDEBSTRAP_OPTION...: it reaches packages as this machine does.
bootstrap() {
  remove_root "$1"
  apt-config dump | sed -En '/^Acquire::(Check-|https?::)/p' >"$1.apt"
  as_root unshare --mount mmdebstrap --aptopt="$1.apt" "${@:3}" "$2" "$1" "$(debian_mirror)" \
    >"$1.log" 2>&1 || fail "mmdebstrap failed; see $1.log"
}

# A clone, because utils/lint and some tests ask git for the files.
copy_checkout() {
  local copy=$1.tree
  rm -rf "$copy"
  git clone --quiet --no-checkout . "$copy"
  git ls-files -z --cached --others --exclude-standard |
    tar --create --null --files-from - --ignore-failed-read | tar --extract --directory "$copy"
  as_root mkdir -p "$1/srv"
  as_root cp -r "$copy" "$1/srv/checkout"
  rm -rf "$copy"
}

# make_root FOLDER CODENAME [MMDEBSTRAP_OPTION...]: it need not survive a power cut, nor have piglit's
# 2 GB for OpenGL.
make_root() {
  bootstrap "$1" "$2" --variant=minbase --dpkgopt=force-unsafe-io \
    --dpkgopt='path-exclude=/usr/lib/*/piglit/generated_tests/spec/*' "${@:3}"
  as_root cp /etc/ssl/certs/ca-certificates.crt "$1/etc/host-certificates.crt"
  copy_checkout "$1"
}

# The tools that only turn files into files are this machine's own, which are ten times as fast as
# emulated ones. pocl, its LLVM and linker, and all of demicl remain AArch64's.
lend_native_tools() {
  local llvm modules tools
  llvm=$(pocl_llvm)
  modules=$(/usr/bin/python3 -c 'import sysconfig; print(sysconfig.get_path("platstdlib"))')
  mapfile -t tools < <(realpath "$modules"/lib-dynload/*.so \
    /usr/lib/llvm-"$llvm"/bin/{clang,llvm-{dis,extract,link,nm,objdump},FileCheck,not,split-file} \
    /usr/bin/{cmake,"llvm-spirv-$llvm",ninja,python3,spirv-val})
  as_root cp --parents --remove-destination "${tools[@]}" /lib64/ld-linux-x86-64.so.2 "$1"
  as_root mkdir -p "$1/lib/x86_64-linux-gnu"
  ldd "${tools[@]}" | awk '$2 == "=>" && !seen[$1]++ { print $3 }' |
    as_root xargs cp --target-directory="$1/lib/x86_64-linux-gnu"
}

# make_arm_root FOLDER: of this machine's release. To configure its packages in an emulator would
# take minutes, so they are only unpacked. clang-19 is for the GPU alone.
make_arm_root() {
  bootstrap "$1" "$(codename)" --architectures=arm64 --variant=extract --include='?essential' \
    --include="$(packages build arm64 | grep -vx clang-19 | paste -sd ,)"
  lend_native_tools "$1"
  copy_checkout "$1"
}

# in_root FOLDER COMMAND...: runs it in /srv/checkout.
in_root() {
  local name variables=(HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin:/sbin:/bin
    PIP_CERT=/etc/host-certificates.crt)
  for name in http_proxy https_proxy no_proxy PIP_INDEX_URL; do
    [[ -z ${!name-} ]] || variables+=("$name=${!name}")
  done
  # shellcheck disable=SC2016 # The inner shell expands these.
  as_root unshare --mount sh -ec '
    for folder in /dev /proc /sys; do mkdir -p "$1$folder" && mount --rbind $folder "$1$folder"; done
    # Where qemu is not registered already, it is for as long as this mount lasts.
    formats=/proc/sys/fs/binfmt_misc
    if [ -d "$1/usr/lib/aarch64-linux-gnu" ] && [ "$(uname -m)" != aarch64 ]; then
      [ -e $formats/register ] || mount -t binfmt_misc none $formats
      [ -e $formats/qemu-aarch64 ] || cat /usr/lib/binfmt.d/qemu-aarch64.conf >$formats/register
    fi
    exec chroot "$@"' sh "$1" /usr/bin/env -i --chdir=/srv/checkout "${variables[@]}" "${@:2}"
}
