"""Gives the package a CuPy: the real one on a GPU, or else NumPy, with the same CUDA text compiled for the CPU."""

import ctypes
import functools
import re
import subprocess
import sys
import tempfile
import types
from pathlib import Path
from unittest import mock

import numpy as np

# One thread after another stands in for the grid. No kernel of ours shares memory or waits for another thread.
SHIM = """
#include <math.h>
#define __global__
#define __device__
#define __forceinline__ inline
static struct { unsigned x; } blockIdx, blockDim, threadIdx;
static double __dmul_rn(double a, double b) { volatile double product = a * b; return product; }
static void atomicMin(unsigned long long* at, unsigned long long value) { if (value < *at) *at = value; }
static void atomicAdd(unsigned long long* at, unsigned long long value) { *at += value; }
"""
LAUNCHER = """
template <class... T> static void launch(void (*kernel)(T...), unsigned blocks, unsigned threads, void** given) {
  blockDim.x = threads;
  for (blockIdx.x = 0; blockIdx.x < blocks; ++blockIdx.x)
    for (threadIdx.x = 0; threadIdx.x < threads; ++threadIdx.x) {
      struct Call { Call(void (*function)(T...), T... values) { function(values...); } };
      void** next = given;
      Call{kernel, *(T*)*next++...};
    }
}
template <class... T> static int size_of(void (*)(T...), unsigned i) {
  const int sizes[] = {sizeof(T)...};
  return i < sizeof...(T) ? sizes[i] : 0;
}
#define EXPORT(name) \\
  extern "C" void launch_##name(unsigned grid, unsigned block, void** given) { launch(name, grid, block, given); } \\
  extern "C" int size_of_##name(unsigned i) { return size_of(name, i); }
"""


@functools.cache
def compiled_for_cpu(source):
    exports = "".join(f"EXPORT({name})\n" for name in re.findall(r"__global__ void (\w+)", source))
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder) / "kernels.so"
        command = ["c++", "-std=c++17", "-O0", "-shared", "-fPIC", "-x", "c++", "-", "-o", library]
        subprocess.run(command, input=SHIM + source + LAUNCHER + exports, text=True, check=True)
        return ctypes.CDLL(str(library))


class RawModule:
    def __init__(self, code, options):
        self.library = compiled_for_cpu(code)

    def get_function(self, name):
        def launch(grid, block, arguments):
            # CuPy passes each as it is, so its size must be that of the kernel's parameter.
            assert all(isinstance(one, np.generic) or one.flags.c_contiguous for one in arguments)
            values = [np.array(one if isinstance(one, np.generic) else np.uint64(one.ctypes.data)) for one in arguments]
            sizes = [self.library[f"size_of_{name}"](i) for i in range(len(values) + 1)]
            assert sizes == [value.nbytes for value in values] + [0], name
            pointers = (ctypes.c_void_p * len(values))(*(value.ctypes.data for value in values))
            self.library[f"launch_{name}"](grid[0], block[0], pointers)

        return launch


def real_cupy():
    try:
        import cupy

        cupy.cuda.runtime.getDevice()
    except (ImportError, RuntimeError):
        return None
    return cupy


def use_cupy(test):
    """For the length of a test. Returns the function that brings an array to the host."""
    if cupy := real_cupy():
        return cupy.asnumpy
    stand_in = types.ModuleType("cupy")
    stand_in.__getattr__ = functools.partial(getattr, np)
    stand_in.RawModule, stand_in.asnumpy, stand_in.cuda = RawModule, np.asarray, mock.Mock()
    before = sys.modules.get("cupy")
    sys.modules["cupy"] = stand_in
    test.addCleanup(lambda: sys.modules.update(cupy=before) if before else sys.modules.pop("cupy"))
    return np.asarray
