// Build products, which CMakeLists.txt points the bundler at.

declare module "engine-glue" {
  export default function start(options: {
    instantiateWasm: (
      imports: WebAssembly.Imports,
      ready: (instance: WebAssembly.Instance) => void,
    ) => object;
    locateFile: (name: string) => string;
  }): Promise<import("./engine.js").Engine>;
}

declare module "engine-bytes" {
  const bytes: Uint8Array;
  export default bytes;
}

declare module "worker-source" {
  const text: string;
  export default text;
}
