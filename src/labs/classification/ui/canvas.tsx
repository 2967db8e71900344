import { useLayoutEffect, useRef, useState, type ComponentProps, type JSX, type PointerEvent } from 'react';
import { useAppearance } from '../../../ui/services/appearance';
import type { Spot } from '../data/strokes';
import type { Picture, Shown } from '../probes/asking';

/** It draws in a square from 0 to 1. `colour` gives one of the theme's, by a name such as ink. */
export type Painter = (pen: CanvasRenderingContext2D, colour: (name: string) => string) => void;

const PIXELS = { least: 200, most: 1200 };

export const outputColour = (output: number): string => `series-${output % 8}`;

export function SquareCanvas({
  paint,
  label,
  ...rest
}: { paint: Painter; label: string } & ComponentProps<'canvas'>): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [side, setSide] = useState(PIXELS.least);
  const appearance = useAppearance();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSide(Math.min(PIXELS.most, Math.max(PIXELS.least, Math.round(contentRect.width * devicePixelRatio)))),
    );
    observer.observe(canvas.current as HTMLElement);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext('2d') as CanvasRenderingContext2D;
    const [style, known] = [getComputedStyle(document.documentElement), {} as Record<string, string>];
    pen.setTransform(side, 0, 0, side, 0, 0);
    pen.clearRect(0, 0, 1, 1);
    pen.save();
    paint(pen, (name) => (known[name] ??= style.getPropertyValue(`--${name}`)));
    pen.restore();
  }, [paint, side, appearance]);
  return <canvas ref={canvas} width={side} height={side} role="img" aria-label={label} {...rest} />;
}

export function disc(pen: CanvasRenderingContext2D, [x, y]: Spot, radius: number): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** The handlers of a canvas that a mouse, a pen or a finger draws on. Spots go from 0 to 1. */
export function drawingBy(onSpot: (spot: Spot, isFirst: boolean) => void): ComponentProps<'canvas'> {
  const spotOf = ({ currentTarget, clientX, clientY }: PointerEvent<HTMLCanvasElement>): Spot => {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height].map((share) => Math.min(1, Math.max(0, share))) as Spot;
  };
  return {
    className: 'drawable',
    onPointerDown(event) {
      // A second finger, or a resting palm, would join its spots to the first's.
      if (!event.isPrimary || event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      onSpot(spotOf(event), true);
    },
    onPointerMove(event) {
      if (event.isPrimary && event.currentTarget.hasPointerCapture(event.pointerId)) onSpot(spotOf(event), false);
    },
  };
}

export function PictureCanvas({ picture, label }: { picture: Picture; label: string }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = picture;
  useLayoutEffect(() => {
    const { channels, values } = picture;
    const image = new ImageData(picture.width, picture.height);
    for (let i = 0; i < image.data.length; i++)
      image.data[i] = i % 4 === 3 ? 255 : 255 * values[(i >> 2) * channels + ((i % 4) % channels)];
    canvas.current?.getContext('2d')?.putImageData(image, 0, 0);
  }, [picture]);
  return <canvas ref={canvas} className="picture" width={width} height={height} role="img" aria-label={label} />;
}

export const ShownExample = ({ shown, label }: { shown: Shown; label: string }): JSX.Element =>
  typeof shown === 'string' ? (
    <span className="ellipsis">{shown}</span>
  ) : (
    <PictureCanvas picture={shown} label={label} />
  );
