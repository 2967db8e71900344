import { useEffect, useRef, type JSX } from 'react';
import { draw, erase, type Figure } from './plotly';
import './plots.css';

/** It fills the space that it is given. Keep `figure` the same object until it changes. */
export function Plot({ figure, label }: { figure: Figure; label: string }): JSX.Element {
  const canvas = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const element = canvas.current as HTMLElement;
    // An observer reports once as soon as it starts, which draws the new figure.
    const observer = new ResizeObserver(() => void draw(element, figure));
    observer.observe(element);
    return () => observer.disconnect();
  }, [figure]);

  useEffect(() => {
    const element = canvas.current as HTMLElement;
    return () => void erase(element);
  }, []);

  return (
    <div className="plot" role="img" aria-label={label}>
      <div ref={canvas} />
    </div>
  );
}
