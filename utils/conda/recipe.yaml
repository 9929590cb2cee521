# rattler-build build --recipe utils/conda --channel conda-forge --output-dir /tmp/channel
context:
  pocl: "7.1"
  llvm: 19

package:
  name: demicl
  version: 0.1.0

source:
  path: ../..

build:
  script:
    - >-
      cmake -B build -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$PREFIX"
      -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_INSTALL_LIBDIR=lib -DDEMICL_POCL_PREFIX="$PREFIX"
      -DDEMICL_LINKER="$PREFIX/bin/$HOST-ld" -DDEMICL_BUILD_TESTS=OFF
    - cmake --build build --parallel "$CPU_COUNT"
    - cmake --install build
    - install -D -m 644 utils/conda/activate.sh "$PREFIX/etc/conda/activate.d/demicl.sh"
    - install -D -m 644 utils/conda/deactivate.sh "$PREFIX/etc/conda/deactivate.d/demicl.sh"

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ compiler('cxx') }}
    - cmake
    - ninja
    - python
    - spirv-tools
  host:
    - pocl-cpu ${{ pocl }}.*
    - clang-${{ llvm }}
    - llvm-spirv-${{ llvm }}
    - llvm-tools ${{ llvm }}.*
    - llvmdev ${{ llvm }}.*
    - ld_impl_${{ target_platform }}
    - ocl-icd
    - opencl-headers
    - nettle 3.*
    - zlib
    # For its headers only.
    - clblast
  ignore_run_exports:
    from_package:
      - clblast
      - zlib
  run:
    - pocl-cpu ${{ pocl }}.*
    - clang-${{ llvm }}
    - llvm-spirv-${{ llvm }}
    - llvm-tools ${{ llvm }}.*
    - ld_impl_${{ target_platform }}
    - ocl-icd

tests:
  - script: demicl info

about:
  summary: An exact and fast OpenCL device for CPUs, on pocl
  license: MIT
  license_file: LICENSE
