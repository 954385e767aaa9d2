// The build points this name at the module that Emscripten writes.
declare module "workbench-glue" {
  export default function load(options: {
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
  }): Promise<unknown>;
}
