// From iOS 18.3.1, some versions crash on WebAssembly's garbage collection. Pyodide uses that in two
// small modules, and does their work in JavaScript where they cannot be compiled.
const SMALL = 1000;
const REF_TEST = [0xfb, 0x14]; // the instruction that both exist for

/** @param {unknown} source */
function refuseGc(source) {
  if (!(source instanceof Uint8Array) || source.length > SMALL) return;
  if (source.some((_, at) => REF_TEST.every((byte, next) => source[at + next] === byte)))
    throw new WebAssembly.CompileError("Garbage collection is turned off.");
}

export function withoutWasmGc() {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (source) => {
    refuseGc(source);
    return compile(source);
  };
  WebAssembly.Module = new Proxy(Module, {
    construct(_Module, [source]) {
      refuseGc(source);
      return new Module(source);
    },
  });
}
