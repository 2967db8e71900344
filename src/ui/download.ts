export function download(name: string, contents: Blob | string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(typeof contents === 'string' ? new Blob([contents]) : contents);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function downloadZip(name: string, files: Record<string, string>): Promise<void> {
  const { BlobWriter, TextReader, ZipWriter } = await import('@zip.js/zip.js');
  const zip = new ZipWriter(new BlobWriter('application/zip'), { useWebWorkers: false });
  for (const [file, text] of Object.entries(files)) await zip.add(file, new TextReader(text));
  download(name, await zip.close());
}
