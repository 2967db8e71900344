/** Safari cannot iterate over a stream itself. */
export async function* chunksOf<Chunk>(stream: ReadableStream<Chunk>): AsyncGenerator<Chunk> {
  const reader = stream.getReader();
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) yield chunk.value;
  } finally {
    reader.cancel().catch(() => undefined);
  }
}

const CHUNKS_A_BLOB = 256;

/** A browser may move a blob to disk, so chunks are handed over as they come. */
export async function blobFrom(chunks: AsyncIterable<Uint8Array>): Promise<Blob> {
  const blobs: Blob[] = [];
  const held: BlobPart[] = [];
  for await (const chunk of chunks)
    if (held.push(chunk as BlobPart) === CHUNKS_A_BLOB) blobs.push(new Blob(held.splice(0)));
  return new Blob([...blobs, ...held]);
}
