// The build points this name at the module that Emscripten writes.
declare module "workbench-glue" {
  export default function load(): Promise<unknown>;
}
