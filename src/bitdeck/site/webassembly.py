"""Turn Numba's LLVM code for one game into a shared library for Pyodide. `kernels.build` runs this."""

import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numba
from llvmlite import binding as llvm  # type: ignore[import-untyped]

from bitdeck import catalog
from bitdeck.bots import search
from bitdeck.search.selfplay import player, self_play
from bitdeck.search.tree import simulator

types: Any = numba.types

TRIPLE = "wasm32-unknown-emscripten"
FEATURES = "+bulk-memory,+mutable-globals,+nontrapping-fptoint,+sign-ext"  # Pyodide needs these too.


def compiled_functions(name: str) -> list[Any]:
    """Numba's dispatchers for all that the site runs. One call of each tells Numba the arguments' types."""
    start, kernel = catalog.start(name), catalog.kernel(name)
    search.of(name).warm_up(start)
    self_play(start, kernel, [True] * start.seats, seed=0, count=1)
    return [vars(function)["__wrapped__"] for function in (simulator(kernel), player(kernel))]


def c_function(dispatcher: Any) -> Any:
    """The same function for a caller in C, who gives each array as its address and then its shape."""
    parameters: dict[str, Any] = {}
    known = {"numba": numba, "function": dispatcher}

    def parameter(kind: Any) -> str:
        parameters[name := f"p{len(parameters)}"] = kind
        return name

    def arguments(kinds: Iterable[Any]) -> str:
        return ", ".join(map(argument, kinds))

    def argument(kind: Any) -> str:
        if isinstance(kind, types.BaseNamedTuple):
            known[kind.instance_class.__name__] = kind.instance_class
            return f"{kind.instance_class.__name__}({arguments(kind.types)})"
        address = parameter(types.CPointer(kind.dtype))
        return f"numba.carray({address}, ({', '.join(parameter(types.int32) for _ in range(kind.ndim))},))"

    # Numba compiles no loop over arguments of different types, so the call is written out.
    call = f"function({arguments(dispatcher.signatures[0])})"
    source = f"lambda {', '.join(parameters)}: {call}"
    return numba.cfunc(types.void(*parameters.values()))(eval(source, known))


def optimised_object(dispatcher: Any) -> bytes:
    """WebAssembly that offers this one function, under its Python name."""
    function = c_function(dispatcher)
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine(features=FEATURES, reloc="pic", opt=3)
    module = llvm.parse_assembly(function.inspect_llvm())
    module.triple, module.data_layout = TRIPLE, str(machine.target_data)
    for value in (*module.functions, *module.global_variables):
        if value.name == function.native_name:
            value.name = dispatcher.__name__
        elif not value.is_declaration:
            value.linkage = "internal"
    # The second round sees that no reference is counted and nothing raised, and drops the calls into Numba.
    for _round in range(2):
        passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
        passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def main(game: str, package: str, target: str) -> None:
    catalog.register(game, package)
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    objects = []
    for dispatcher in compiled_functions(game):
        objects.append(Path(target).with_name(f"{dispatcher.__name__}.o"))
        objects[-1].write_bytes(optimised_object(dispatcher))
    # With no C library to link, a kernel that raises, allocates or calls `exp` is refused here.
    linker = [sys.executable, "-m", "ziglang", "wasm-ld", "--shared", "--experimental-pic", "--strip-debug"]
    subprocess.run([*linker, "-o", target, *objects], check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
