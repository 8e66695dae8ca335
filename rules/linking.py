"""Compile inner kernels only as far as LLVM's code, for the outermost to link.

Numba optimises every function with all that it calls, and makes machine code of it, so a kernel
five calls deep is done six times. Only the outermost ever runs. Numba does not promise to keep
these methods, so pyproject.toml has an upper bound on its version.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _Unfinished(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    @property
    def codegen(self) -> Any:
        return self  # Numba asks for it only to call the next.

    def set_env(self, name: str, environment: object) -> None:
        """There is no machine code yet in which to put it."""


class InnerCompiler(Compiler):
    def define_pipelines(self) -> Any:
        state: Any = self.state
        library: Any = _Unfinished
        state.library = library(state.targetctx.codegen(), state.func_id.func_qualname)
        pipelines: Any = super().define_pipelines
        return pipelines()
