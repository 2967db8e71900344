// SVG to PDF. Import it lazily: with its font, it is about 2 MB.
import fontUrl from 'dejavu-fonts-ttf/ttf/DejaVuSans.ttf?inline';
import drawSvg from 'svg-to-pdfkit';
// PDFKit's build for Node reads data files from its package, which a bundle lacks. It exports no name for this build.
import PDFDocument from '../../../node_modules/pdfkit/js/pdfkit.standalone.js';

/** PDF's standard fonts have no Greek. Each file embeds the glyphs that it uses. */
const FONT = Buffer.from(fontUrl.slice(fontUrl.indexOf(',') + 1), 'base64');
const POINTS_A_PIXEL = 0.75;

export async function pdfOf(svg: string): Promise<Uint8Array> {
  const size = (/viewBox="0 0 (\d+) (\d+)"/.exec(svg) ?? []).slice(1).map((pixels) => Number(pixels) * POINTS_A_PIXEL);
  // With no `font`, PDFKit would load Helvetica. A fixed date makes the bytes repeatable.
  const pdf = new PDFDocument({ size, font: '', pdfVersion: '1.4', info: { CreationDate: new Date(0) } });
  pdf.registerFont('text', FONT);
  drawSvg(pdf, svg, 0, 0, { fontCallback: () => 'text' });
  const parts: Uint8Array[] = [];
  pdf.end();
  for await (const part of pdf) parts.push(part as Uint8Array);
  return Buffer.concat(parts);
}
