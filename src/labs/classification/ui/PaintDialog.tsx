import { useCallback, useState, type JSX } from 'react';
import { Dialog } from '../../../ui/components/controls/Dialog';
import { Switch } from '../../../ui/components/controls/inputs';
import { MOST_DABS, MOST_PAINTED_TASKS, paintingToText, snapped, type Painting } from '../data/painting';
import type { Spot } from '../data/strokes';
import { disc, drawingBy, outputColour, SquareCanvas, type Painter } from './canvas';

interface Props {
  first: Painting;
  onTrain: (painting: string) => void;
  onClose: () => void;
}

const EMPTY_TASK: Spot[][] = [[], []];

const isEmpty = (task: Spot[][]): boolean => task.flat().length === 0;

function problemWith(painting: Painting): string | undefined {
  const lacking = painting.findIndex((task) => !isEmpty(task) && task.some(({ length }) => length === 0));
  if (lacking >= 0) return `Group ${lacking + 1} needs both colours.`;
  return painting.filter((task) => !isEmpty(task)).length < 2
    ? 'Paint two groups at least, each with both colours.'
    : undefined;
}

export function PaintDialog({ first, onTrain, onClose }: Props): JSX.Element {
  // Each stroke adds one, for Undo.
  const [history, setHistory] = useState([first]);
  const [[chosen, colour], choose] = useState([0, 0]);
  const painting = history[history.length - 1];
  // There is always one more group on offer than has been painted.
  const groups = Math.min(MOST_PAINTED_TASKS, Math.max(2, painting.findLastIndex((task) => !isEmpty(task)) + 2));
  const task = Math.min(chosen, groups - 1);
  const isFull = painting.flat(2).length >= MOST_DABS;
  const problem = problemWith(painting);

  function withDab(before: Painting, dab: Spot): Painting {
    const all = Array.from({ length: Math.max(before.length, task + 1) }, (_, i) => before[i] ?? EMPTY_TASK);
    const dabs = all[task][colour];
    if (all.flat(2).length >= MOST_DABS || dabs.some((other) => String(other) === String(dab))) return before;
    return all.with(task, all[task].with(colour, [...dabs, dab]));
  }
  const handlers = drawingBy((spot, isFirst) =>
    setHistory((before) => [
      ...(isFirst ? before : before.slice(0, -1)),
      withDab(before[before.length - 1], snapped(spot)),
    ]),
  );
  const paint = useCallback<Painter>(
    (pen, colourOf) =>
      painting.forEach((colours, group) =>
        colours.forEach((dabs, output) => {
          Object.assign(pen, { fillStyle: colourOf(outputColour(output)), globalAlpha: group === task ? 0.9 : 0.22 });
          for (const dab of dabs) {
            disc(pen, dab, 0.02);
            pen.fill();
          }
        }),
      ),
    [painting, task],
  );

  return (
    <Dialog title="Paint your own points" onClose={onClose}>
      <div className="painting">
        <SquareCanvas paint={paint} label="The plane to paint on" {...handlers} />
        <div>
          <p>The model learns one group at a time. Paint some orange and some blue for each.</p>
          <h3>Group</h3>
          <Switch<string>
            label="Group"
            value={String(task)}
            choices={Object.fromEntries(Array.from({ length: groups }, (_, i) => [i, String(i + 1)]))}
            onChange={(next) => choose([Number(next), 0])}
          />
          <h3>Colour</h3>
          <Switch<string>
            label="Colour"
            value={String(colour)}
            choices={{ 0: 'Orange', 1: 'Blue' }}
            onChange={(next) => choose([task, Number(next)])}
          />
          <div className="row">
            <button disabled={history.length < 2} onClick={() => setHistory(history.slice(0, -1))}>
              Undo
            </button>
            <button disabled={painting.every(isEmpty)} onClick={() => setHistory([...history, []])}>
              Clear
            </button>
            <button
              className="primary"
              disabled={problem !== undefined}
              onClick={() => onTrain(paintingToText(painting.filter((own) => !isEmpty(own))))}
            >
              Train
            </button>
          </div>
          <p className="help" role="status">
            {problem} {isFull && 'The paint is used up, since it all has to fit in a link.'}
          </p>
        </div>
      </div>
    </Dialog>
  );
}
