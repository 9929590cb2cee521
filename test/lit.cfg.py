"""The lit suites. docs/testing.md explains the substitutions, features and parameters."""

import os
import shlex
import sys
from pathlib import Path

source = Path(config.source_dir)
build = Path(config.build_dir)
sys.dont_write_bytecode = True
sys.path.insert(0, str(source / "test" / "support"))
from variant_tests import VariantFormat, runnable_variants  # noqa: E402

architecture = config.pocl_triple.split("-")[0]
config.name = "-".join(
    filter(None, ["demicl-pocl", config.pocl_version, architecture, config.sanitizers])
)
config.test_format = VariantFormat(execute_external=True)
config.suffixes = [".test", ".cl"]
config.excludes = ["Inputs"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(build / "test")

# Tests see this build's pocl alone, and write no cache outside the build folder.
path = [build / "bin", build / "test" / "bin", Path(config.filecheck).resolve().parent]
config.environment.update(
    PATH=os.pathsep.join([*map(str, path), os.environ["PATH"]]),
    HOME=str(build / "test" / "home"),
    DEMICL_CACHE_DIR=str(build / "test" / "cache"),
    OCL_ICD_VENDORS=config.pocl_library,
    DEMICL_VERIFY="1",
    PYTHONDONTWRITEBYTECODE="1",
    # GCC 12's runtime guesses the size of a loaded library's thread-local block from its address. A
    # wrong guess crashes it: https://github.com/google/sanitizers/issues/1322
    ASAN_OPTIONS="fast_unwind_on_malloc=1:intercept_tls_get_addr=0",
    # pocl is not instrumented, so ThreadSanitizer cannot see how its own threads take turns.
    # Those threads also start before a fork that comes before the first context.
    TSAN_OPTIONS="ignore_noninstrumented_modules=1:die_after_fork=0:intercept_tls_get_addr=0",
    LSAN_OPTIONS=f"suppressions='{source}/test/support/leaks.supp':print_suppressions=0",
)
# qemu's default CPU signs return addresses, which is slow to emulate.
config.environment["QEMU_CPU"] = "neoverse-n1"
config.environment.pop("OCL_ICD_FILENAMES", None)
# With --param check, any report of `demicl run --check` fails its test.
if "check" in lit_config.params:
    config.environment["DEMICL_CHECK"] = "1"

# With --param icd=FILE, %run means a pocl that has the library built in, and no demicl command.
run = "demicl run --"
icd = lit_config.params.get("icd")
if icd:
    if not Path(icd).is_file():
        lit_config.fatal(f"there is no .icd file {icd}")
    run = f"env OCL_ICD_VENDORS={shlex.quote(os.path.abspath(icd))}"
    config.environment["DEMICL_CACHE_DIR"] += "-built-in"

# Only a pocl for distribution can be asked for a variant.
tested_pocl = Path(Path(icd).read_text().strip() if icd else config.pocl_library)
has_variants = b", DISTRO" in tested_pocl.read_bytes()
config.runnable_variants = runnable_variants(config.pocl_variants) if has_variants else []

paths = {
    "%builtins": build / "lib" / "demicl" / "builtins",
    "%build": build,
    "%source": source,
    "%cmake": config.cmake,
    "%khronos-loader": lit_config.params.get("khronos_loader"),
    "%python": sys.executable,
    "%stock-pocl": config.pocl_library,
    "%pocl-prefix": config.pocl_prefix,
    **{f"%{name}": tool for name, tool in config.llvm_tools.items()},
}
config.substitutions += [(name, shlex.quote(str(value))) for name, value in paths.items()]
config.substitutions += [
    ("%pocl-version", config.pocl_version),
    ("%triple", config.pocl_triple),
    ("%any-variant", "avx2" if "avx2" in config.pocl_variants else config.pocl_variants[0]),
    ("%run", run),
]

features = {
    "spirv": not icd or b", SPIR-V" in tested_pocl.read_bytes(),
    "stock-spirv": b", SPIR-V" in Path(config.pocl_library).read_bytes(),
    "variants": has_variants,
    architecture: True,
    "f16c": "avx_f16c" in config.runnable_variants,
    "libclc": Path("/usr/include/clc/clc.h").exists(),
    # pocl allows a buffer a quarter of the memory that it offers, rounded up to a power of two.
    "huge-buffers": os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") >= 20 << 30,
    "full": "full" in lit_config.params,
    "exhaustive": "exhaustive" in lit_config.params,
    "khronos-loader": "khronos_loader" in lit_config.params,
    "sanitized": bool(config.sanitizers),
}
config.available_features.update(name for name, present in features.items() if present)
config.available_features.update(config.pocl_facts)

if lit_config.params.get("device") == "gpu":
    lit_config.load_config(config, str(source / "test" / "gpu" / "on_gpu.cfg"))
