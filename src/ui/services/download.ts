import { showWarning } from './messages';
export function download(name: string, contents: Blob | string): void {
  if (!isSecureContext && /\.(zip|svg)$/.test(name))
    showWarning(`Over plain http, Chrome holds ${name} back. Open its list of downloads, and choose Keep.`);
  const link = document.createElement('a');
  link.href = URL.createObjectURL(typeof contents === 'string' ? new Blob([contents]) : contents);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function downloadZip(name: string, files: Record<string, string | Uint8Array>): Promise<void> {
  const { BlobWriter, TextReader, Uint8ArrayReader, ZipWriter } = await import('@zip.js/zip.js');
  const zip = new ZipWriter(new BlobWriter('application/zip'), { useWebWorkers: false });
  for (const [file, contents] of Object.entries(files)) {
    // Weights hardly shrink, so they are stored as they are.
    if (typeof contents === 'string') await zip.add(file, new TextReader(contents));
    else await zip.add(file, new Uint8ArrayReader(contents), { level: file.endsWith('.record') ? 6 : 0 });
  }
  download(name, await zip.close());
}
