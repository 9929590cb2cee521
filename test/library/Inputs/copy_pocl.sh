#!/bin/bash
# copy_pocl.sh LIBRARY PREFIX FOLDER
# Lays out the stock pocl in FOLDER, without its kernel libraries, and prints the path of the copy's
# library. pocl looks for its other files from there.
set -euo pipefail
library=$(realpath "$1") prefix=$(realpath "$2") folder=$3
copy=$folder/${library#"$prefix"/}
mkdir -p "$(dirname "$copy")" "$folder/share/pocl"
cp "$library" "$copy"
cp -rL "$(dirname "$library")/pocl" "$(dirname "$copy")"
ln -s "$prefix/share/pocl/include" "$folder/share/pocl"
echo "$copy"
