import { useEffect, useRef, type JSX } from 'react';
import { useAppearance } from '../../services/appearance';
import type { Figure } from './figure';
import { draw, erase, figureSvg } from './plotly';
import { SaveMenu } from './SaveMenu';
import { TableButton } from './TableButton';
import './plots.css';

/** It fills the space that it is given. Keep `figure` the same object until it changes. */
export function Plot({ figure, label }: { figure: Figure; label: string }): JSX.Element {
  const canvas = useRef<HTMLDivElement>(null);
  const appearance = useAppearance();

  useEffect(() => {
    const element = canvas.current as HTMLElement;
    // An observer reports once as soon as it starts, which draws the new figure.
    const observer = new ResizeObserver(() => void draw(element, figure));
    observer.observe(element);
    return () => observer.disconnect();
  }, [figure, appearance]);

  useEffect(() => {
    const element = canvas.current as HTMLElement;
    return () => void erase(element);
  }, []);

  return (
    <div className="plot">
      <div ref={canvas} className="canvas" role="img" aria-label={label} />
      <div className="plot-tools">
        <TableButton label={label} tableOf={figure.table} />
        <SaveMenu label={label} svgOf={(title) => figureSvg(figure, title)} />
      </div>
    </div>
  );
}
