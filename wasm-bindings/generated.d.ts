// Build products, which CMakeLists.txt points the bundler at.

declare module "engine-glue" {
  export default function start(options: {
    wasmBinary: Uint8Array;
    locateFile: (name: string) => string;
  }): Promise<import("./engine.js").Engine>;
}

declare module "engine-bytes" {
  const bytes: Uint8Array;
  export default bytes;
}
