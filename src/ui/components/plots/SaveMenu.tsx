import { createContext, use, type JSX } from 'react';
import { download } from '../../services/download';
import { fileStem } from '../../services/words';
import { Menu } from '../controls/Menu';

/** A saved plot names its data, since it will be seen without the page. */
export const DataName = createContext('');

const PNG_SCALE = 2;

async function toPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

type SvgMaker = (title: string) => string | Promise<string>;

export function SaveMenu({ label, svgOf }: { label: string; svgOf: SvgMaker }): JSX.Element {
  const title = `${label} (${use(DataName)})`;
  const save = async (format: 'svg' | 'png'): Promise<void> => {
    const svg = await svgOf(title);
    download(`${fileStem(label)}.${format}`, format === 'svg' ? svg : await toPng(svg));
  };
  return (
    <Menu label="Save" description={`Save: ${label}`} className="save">
      <button onClick={() => void save('svg')}>As SVG</button>
      <button onClick={() => void save('png')}>As PNG</button>
    </Menu>
  );
}
