import type { CSSProperties, JSX } from 'react';
import type { Matrix } from '../../continual/summary';
import { axisNames } from '../words';
import type { Scale } from './colours';
import { gridSvg, type GridCell } from './grid-svg';
import { SaveMenu } from './SaveMenu';

export type Reading = 'scores' | 'change';

interface Props {
  label: string;
  taskNames: string[];
  /** What each task holds, where its name does not say. */
  about?: string[];
  matrix: Matrix;
  /** An earlier result, shown faded in the cells that are not filled yet. */
  ghost?: Matrix;
  reading: Reading;
  scale: Scale;
}

const MOST_TASKS_WITH_NUMBERS = 13;
const MOST_LABELS = 13;

/** A task that is not learned yet has no change. */
export function cellValue(matrix: Matrix | undefined, after: number, on: number, reading: Reading): number | undefined {
  const score = matrix?.[after]?.[on - 1];
  if (!matrix || score === undefined || reading === 'scores') return score;
  return on <= after ? score - (matrix[on]?.[on - 1] ?? score) : undefined;
}

function inShort(value: number, reading: Reading): string {
  const digits = Math.abs(value).toFixed(2).replace(/^0/, '');
  return reading === 'scores' || Number(digits) === 0 ? digits : (value < 0 ? '−' : '+') + digits;
}

export function MatrixPlot({ label, taskNames, about, matrix, ghost, reading, scale }: Props): JSX.Element {
  const tasks = taskNames.map((_, i) => i + 1);
  const names = axisNames(taskNames);
  const heading = (task: number): string =>
    (task - 1) % Math.ceil(tasks.length / MOST_LABELS) === 0 ? names[task - 1] : '';

  const titleOf = (task: number): string => [taskNames[task - 1], about?.[task - 1]].filter(Boolean).join(': ');

  const cell = (after: number, on: number): JSX.Element => {
    const isFilled = matrix[after] !== undefined;
    const value = cellValue(isFilled ? matrix : ghost, after, on, reading);
    if (value === undefined) return <td key={on} className={on > after ? 'unseen' : undefined} />;
    return (
      <td
        key={on}
        className={[isFilled ? 'filled' : 'ghost', on > after ? 'unseen' : ''].join(' ')}
        style={on > after ? undefined : scale.paint(value)}
        title={`After learning ${taskNames[after - 1]}, tested on ${taskNames[on - 1]}: ${value.toFixed(3)}`}
      >
        {tasks.length <= MOST_TASKS_WITH_NUMBERS && inShort(value, reading)}
      </td>
    );
  };

  const savedCell = (row: number, column: number): GridCell | undefined => {
    const value = cellValue(matrix, row + 1, column + 1, reading);
    return value === undefined
      ? undefined
      : { text: inShort(value, reading), paint: column > row ? undefined : scale.paint(value) };
  };
  const grid = { across: { label: 'tested on', names }, down: { label: 'after learning', names }, cell: savedCell };

  return (
    <div className="matrix" style={{ '--tasks': tasks.length } as CSSProperties}>
      <span className="across">tested on</span>
      <span className="down">after learning</span>
      <table aria-label={label}>
        <thead>
          <tr>
            <td />
            {tasks.map((on) => (
              <th key={on} scope="col" title={titleOf(on)}>
                {heading(on)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {tasks.map((after) => (
            <tr key={after}>
              <th scope="row" title={titleOf(after)}>
                {heading(after)}
              </th>
              {tasks.map((on) => cell(after, on))}
            </tr>
          ))}
        </tbody>
      </table>
      <SaveMenu label={label} svgOf={(title) => gridSvg(title, grid)} />
    </div>
  );
}
