// Fetches the program, and shows how far that has got.

/** How many parts are fetched at once from a game's host, which serves the program in parts. */
const PARALLEL_FETCHES = 5;

/**
 * Any other server ignores the query, and sends the whole file.
 * @param {number} index
 * @returns {Promise<Response>}
 */
async function fetchPart(index) {
  const response = await fetch(`program.bin?part=${index}`, { cache: "no-cache" });
  if (!response.ok) throw new Error(`the server answered ${response.status} for program.bin`);
  return response;
}

/**
 * A response's body.
 * @param {Response} response
 * @param {(length: number) => void} onProgress Is told how many bytes have come. It may throw, which ends the download.
 * @returns {Promise<Blob>}
 */
export function readBody(response, onProgress) {
  let length = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      length += chunk.length;
      onProgress(length);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter)).blob();
}

/**
 * @param {(share: number) => void} onProgress
 * @returns {Promise<WebAssembly.Module>}
 */
export async function fetchProgram(onProgress) {
  const first = await fetchPart(0);
  const count = Number(first.headers.get("Hashland-Parts") ?? 1);
  const firstLength = Number(first.headers.get("Content-Length") ?? Infinity);
  const parts = [await readBody(first, (length) => onProgress(length / firstLength / count))];
  let next = 1;
  const fetchSome = async () => {
    while (next < count) {
      const index = next++;
      parts[index] = await (await fetchPart(index)).blob();
      onProgress(next / count);
    }
  };
  await Promise.all(Array.from({ length: PARALLEL_FETCHES }, fetchSome));
  const unpacked = new Blob(parts).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}
