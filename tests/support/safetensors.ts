/** Each tensor is [dtype, shape, typed array]. */
export function safetensors(tensors) {
  let end = 0;
  const entries = Object.entries(tensors).map(([name, [dtype, shape, data]]) => [
    name,
    { dtype, shape, data_offsets: [end, (end += data.byteLength)] },
  ]);
  const header = new TextEncoder().encode(
    JSON.stringify({ __metadata__: { format: 'pt' }, ...Object.fromEntries(entries) }),
  );
  const parts = [BigUint64Array.of(BigInt(header.length)), header, ...Object.values(tensors).map(([, , data]) => data)];
  return Uint8Array.from(parts.flatMap((part) => [...new Uint8Array(part.buffer)]));
}
