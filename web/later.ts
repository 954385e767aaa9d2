// The code that a first visit does without comes as later.wasm, which scripts/split.ts cuts from the rest.

const address = new URL("later.wasm", import.meta.url);

/** For code that is called before its bytes have come, since a call in WebAssembly cannot be suspended. */
function fetchAtOnce(): BufferSource {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  return Uint8Array.from(request.responseText, (character) => character.charCodeAt(0));
}

/** Starts workbench.wasm. The rest is fetched at the first sign of a user, and linked when it is first called. */
export async function instantiate(imports: WebAssembly.Imports): Promise<WebAssembly.Instance> {
  let bytes: BufferSource | undefined;
  const fetchAhead = async (): Promise<void> => {
    waiting.abort();
    const response = await fetch(address);
    if (response.ok) bytes = await response.arrayBuffer();
  };
  const waiting = new AbortController();
  for (const type of ["pointermove", "pointerdown", "keydown", "dragenter"]) {
    // If this fails, the call that needs it tries again.
    addEventListener(type, () => void fetchAhead().catch(() => undefined), {
      capture: true,
      signal: waiting.signal,
    });
  }

  // Each stand-in is named for its place in the table, which linking fills with the real function.
  const standIn =
    (build: string, place: string) =>
    (...values: unknown[]): unknown => {
      waiting.abort();
      new WebAssembly.Instance(new WebAssembly.Module(bytes ?? fetchAtOnce()), { [build]: instance.exports });
      const table = Object.values(instance.exports).find((each) => each instanceof WebAssembly.Table);
      return (table?.get(Number(place)) as (...all: unknown[]) => unknown)(...values);
    };
  const withStandIns = new Proxy(imports, {
    get: (known, build: string) =>
      known[build] ?? new Proxy({}, { get: (_, place: string) => standIn(build, place) }),
  });
  const first = await fetch(new URL("workbench.wasm", import.meta.url));
  const { instance } = await WebAssembly.instantiate(await first.arrayBuffer(), withStandIns);
  return instance;
}
