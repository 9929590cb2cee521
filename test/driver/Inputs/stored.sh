# shellcheck shell=bash
inputs=$1

# check FILE: it has the kernels of plain.cl and caller.cl.
check() {
  describe-kernel "$1" store_nan usual wide |
    FileCheck "$inputs/kernels.checks" --check-prefixes=PLAIN,CALLS
}

# check_binaries EXECUTABLE FOLDER: as they are, saved again, and linked with old and new objects.
check_binaries() {
  check "$1" && make-binary build '' again.bc "$1" && check again.bc &&
    make-binary link '' old.bc "$2/caller.o" "$2/library.a" && check old.bc &&
    make-binary compile '' new.o "$inputs/caller.cl" &&
    make-binary link '' mixed.bc new.o "$2/library.a" && check mixed.bc
}
