#!/bin/bash
# The demicl command of a Python environment. The real one is in the module's folder, with its files.
top=$(dirname "$(realpath "$0")")/..
# pip's --target has no lib/.
for site in "$top"/lib*/python*/*-packages "$top"; do
  [[ ! -x $site/demicl/bin/demicl ]] || exec "$site/demicl/bin/demicl" "$@"
done
echo "demicl: the Python module is missing from $top. Install it again." >&2
exit 127
