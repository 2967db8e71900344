import { useCallback, type JSX } from 'react';
import { percent } from '../../../core/text';
import type { Dot, Surface } from '../probes/surface';
import { disc, outputColour, SquareCanvas, type Painter } from './canvas';

const RADIUS = 0.011;
const MOST_SCORES = 8;

/** The grid is drawn small and then stretched, which smooths it. */
const paintAnswers =
  ({ side, answers, sureness }: Surface): Painter =>
  (pen, colour) => {
    const image = new ImageData(side, side);
    const channels: number[][] = [];
    answers.forEach((output, cell) => {
      channels[output] ??= [1, 3, 5].map((place) => parseInt(colour(outputColour(output)).slice(place, place + 2), 16));
      image.data.set(channels[output], 4 * cell);
      image.data[4 * cell + 3] = 15 + 80 * sureness[cell];
    });
    const grid = Object.assign(document.createElement('canvas'), { width: side, height: side });
    grid.getContext('2d')?.putImageData(image, 0, 0);
    pen.drawImage(grid, 0, 0, 1, 1);
  };

const paintDots =
  ({ tested, replayed, task }: Surface, showsTested: boolean): Painter =>
  (pen, colour) => {
    const fill = (dot: Dot, radius: number, opacity: number): void => {
      Object.assign(pen, { fillStyle: colour(outputColour(dot.output)), globalAlpha: opacity });
      disc(pen, dot.at, radius);
      pen.fill();
    };
    Object.assign(pen, { strokeStyle: colour('ink'), lineWidth: 0.004 });
    for (const dot of tested) fill(dot, RADIUS, !showsTested ? 0.12 : dot.task === task ? 1 : 0.5);
    pen.globalAlpha = 0.9;
    pen.beginPath();
    for (const { at } of tested.filter(({ isWrong }) => isWrong && showsTested)) {
      for (const side of [-RADIUS, RADIUS]) {
        pen.moveTo(at[0] - RADIUS, at[1] - side);
        pen.lineTo(at[0] + RADIUS, at[1] + side);
      }
    }
    pen.stroke();
    for (const dot of replayed) {
      fill(dot, 1.3 * RADIUS, 1);
      pen.stroke();
    }
  };

/** Each task's number, just beyond its dot that lies farthest from the middle. */
const paintNumbers =
  ({ tested, scores }: Surface): Painter =>
  (pen, colour) => {
    const outwards = ({ at: [x, y] }: Dot): number => Math.hypot(x - 0.5, y - 0.5);
    // Browsers do not draw type that is under a pixel high, however it is scaled.
    pen.scale(0.01, 0.01);
    Object.assign(pen, {
      font: "600 5.5px 'Inter Variable', sans-serif",
      textAlign: 'center',
      textBaseline: 'middle',
      fillStyle: colour('ink'),
    });
    for (const task of scores.length > MOST_SCORES ? [] : scores.keys()) {
      const [dot] = tested.filter((own) => own.task === task).sort((a, b) => outwards(b) - outwards(a));
      const [x, y] = dot.at.map((share) => Math.min(96, Math.max(4, 50 + (share - 0.5) * (100 + 5 / outwards(dot)))));
      pen.fillText(String(task + 1), x, y);
    }
  };

/** With `only`, the examples that are replayed stand out, and the answers are left out. */
export function SurfacePlot({
  surface,
  label,
  only,
}: {
  surface?: Surface;
  label: string;
  only?: 'replayed';
}): JSX.Element {
  const paint = useCallback<Painter>(
    (...tools) => {
      if (surface && !only) paintAnswers(surface)(...tools);
      if (surface) paintDots(surface, !only)(...tools);
      if (surface) paintNumbers(surface)(...tools);
    },
    [surface, only],
  );
  return (
    <div className="square">
      <SquareCanvas className="surface" paint={paint} label={label} />
    </div>
  );
}

/** The same in numbers: the first task, and the latest few. */
export function TaskScores({ scores = [] }: Partial<Pick<Surface, 'scores'>>): JSX.Element {
  return (
    <dl className="task-scores">
      {scores.toSpliced(1, Math.max(0, scores.length - MOST_SCORES)).map(({ name, accuracy }) => (
        <div key={name}>
          <dt className="ellipsis">{name}</dt>
          <dd>
            <i style={{ width: percent(accuracy) }} />
          </dd>
          <dd>{percent(accuracy)}</dd>
        </div>
      ))}
    </dl>
  );
}
