"""Small functions that are written for one rule, and compiled by LLVM while the game runs.

They are kept apart from numba's own code, which is never freed and is compiled under one long-held lock.
"""

from typing import Any

import numba  # noqa: F401 (a part of it, imported first, can deadlock with another thread's import)
from llvmlite import binding
from numba.core.registry import cpu_target


def processor_has(feature: str) -> bool:
    """Whether numba compiles for this feature, as LLVM names it."""
    _triple, _processor, features = cpu_target.target_context.codegen().magic_tuple()
    return f"+{feature}" in features.split(",")


class MachineCode:
    """One compiled function. Its address is good for as long as this object is held."""

    def __init__(self, function: Any) -> None:
        triple, processor, features = cpu_target.target_context.codegen().magic_tuple()
        function.module.triple = triple
        machine = binding.Target.from_triple(triple).create_target_machine(processor, features, jit=True)
        self._engine = binding.create_mcjit_compiler(binding.parse_assembly(str(function.module)), machine)
        self._engine.finalize_object()
        self.address: int = self._engine.get_function_address(function.name)
