type ArrayType = Uint8ArrayConstructor | Int32ArrayConstructor | Float32ArrayConstructor;
type Layout = Record<string, readonly [type: ArrayType, length: number]>;
type Arrays<Wanted extends Layout> = { [Name in keyof Wanted]: Wanted[Name][0]['prototype'] };

const pageBytes = 65_536;
const cacheLineBytes = 64;
/** WebAssembly memory never shrinks, so an instance that has grown past this is not kept. */
const reusedBytes = 32 * 2 ** 20;

/**
 * Loads a compiled `.as.ts` kernel on first use. The function returned lays out zeroed arrays in the kernel's
 * memory, where an array's `byteOffset` is its pointer. Each call takes over the memory of the call before.
 */
export function loadKernel<Kernel>(bytes: Uint8Array<ArrayBuffer>) {
  let compiled: WebAssembly.Module | undefined;
  let reused: WebAssembly.Instance | undefined;

  return <Wanted extends Layout>(layout: Wanted): { kernel: Kernel } & Arrays<Wanted> => {
    // The first page is left to the kernel's static data.
    let end = pageBytes;
    const placed = Object.entries(layout).map(([name, [type, length]]) => {
      const start = end;
      end += Math.ceil((length * type.BYTES_PER_ELEMENT) / cacheLineBytes) * cacheLineBytes;
      return { name, type, start, length };
    });
    const instance = reused ?? new WebAssembly.Instance((compiled ??= new WebAssembly.Module(bytes)));
    reused = end <= reusedBytes ? instance : undefined;
    const memory = instance.exports.memory as WebAssembly.Memory;
    new Uint8Array(memory.buffer).fill(0, pageBytes, end);
    if (end > memory.buffer.byteLength) memory.grow(Math.ceil((end - memory.buffer.byteLength) / pageBytes));
    const arrays = placed.map(({ name, type, start, length }) => [
      name,
      new type(memory.buffer, start, length),
    ]);
    return { kernel: instance.exports, ...Object.fromEntries(arrays) };
  };
}
