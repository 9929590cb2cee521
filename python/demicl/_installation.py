"""Finds the command and the libraries."""

import os
import shutil
import sys
from pathlib import Path

REMEDY = (
    "Run utils/quickstart in demicl's source folder, and set DEMICL_PREFIX to its build folder;"
    " or install demicl's .deb or conda package."
)


class Error(RuntimeError):
    """demicl is missing, cannot be activated, or could not run a routine."""


def prefix() -> Path:
    chosen = os.environ.get("DEMICL_PREFIX")
    # pip builds into the module's folder.
    # A notebook's kernel often runs in an environment that was never activated.
    usual = [f"{Path(__file__).parent}/bin", f"{sys.prefix}/bin", *os.get_exec_path()]
    folders = [f"{chosen}/bin"] if chosen else usual
    command = shutil.which("demicl", path=os.pathsep.join(folders))
    if not command:
        where = f"under DEMICL_PREFIX, {chosen}" if chosen else "on PATH"
        raise Error(f"there is no demicl command {where}. {REMEDY}")
    return Path(command).resolve().parents[1]


def blas_library() -> Path:
    # lib, lib64, or a folder for the architecture.
    for pattern in ("lib*/libdemicl.so.1", "lib/*/libdemicl.so.1"):
        for path in prefix().glob(pattern):
            return path
    raise Error(f"there is no libdemicl.so.1 under {prefix()}. {REMEDY}")
