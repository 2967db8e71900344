import { useState, type CSSProperties, type JSX, type KeyboardEvent } from 'react';
import type { Lab } from '../../../experiment/lab';
import type { Matrix } from '../../../training/summary';
import { axisNames, gridNames } from '../../services/words';
import { Table, type TableCell } from '../controls/Table';
import type { Scale } from './colours';
import { gridSvg, type GridCell } from './grid-svg';
import { SaveMenu } from './SaveMenu';

export type MatrixMode = 'scores' | 'change';

interface Props {
  lab: Lab;
  label: string;
  taskNames: string[];
  /** What each task holds, where its name does not say. */
  about?: string[];
  matrix: Matrix;
  /** An earlier result, shown faded in the cells that are not filled yet. */
  previous?: Matrix;
  mode: MatrixMode;
  scale: Scale;
  /** With it, the cells below the diagonal are buttons. */
  onCell?: (after: number, on: number) => void;
}

const MOST_TASKS_WITH_NUMBERS = 13;
const MOST_LABELS = 13;
const ARROW_KEYS: Record<string, number[]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

function moveFocus(event: KeyboardEvent<HTMLElement>, after: number, on: number): void {
  if (!(event.key in ARROW_KEYS)) return;
  const [down, across] = ARROW_KEYS[event.key];
  event.preventDefault();
  event.currentTarget.closest('table')?.rows[after + down]?.cells[on + across]?.querySelector('button')?.focus();
}

/** A task that is not learned yet has no change. */
export function cellValue(matrix: Matrix | undefined, after: number, on: number, mode: MatrixMode): number | undefined {
  const score = matrix?.[after]?.[on - 1];
  if (!matrix || score === undefined || mode === 'scores') return score;
  return on <= after ? score - (matrix[on]?.[on - 1] ?? score) : undefined;
}

function inShort(value: number, mode: MatrixMode): string {
  const digits = Math.abs(value).toFixed(2).replace(/^0/, '');
  return mode === 'scores' || Number(digits) === 0 ? digits : (value < 0 ? '−' : '+') + digits;
}

export function MatrixPlot(props: Props): JSX.Element {
  const { lab, label, taskNames, about, matrix, previous, mode, scale, onCell } = props;
  // The cells are one stop for the Tab key, and the arrow keys move among them.
  const [visited, setVisited] = useState([2, 1]);
  const stop = matrix[visited[0]] ? visited : [2, 1];
  const tasks = taskNames.map((_, i) => i + 1);
  const { columns, rows } = gridNames(lab, taskNames);
  const heading = (names: string[], task: number): TableCell => ({
    children: (task - 1) % Math.ceil(tasks.length / MOST_LABELS) === 0 ? names[task - 1] : '',
    title: [taskNames[task - 1], about?.[task - 1]].filter(Boolean).join(': '),
  });

  const cell = (after: number, on: number): TableCell => {
    const isFilled = matrix[after] !== undefined;
    const value = cellValue(isFilled ? matrix : previous, after, on, mode);
    const unseen = on > after ? 'unseen' : '';
    if (value === undefined) return { className: unseen };
    const text = tasks.length <= MOST_TASKS_WITH_NUMBERS && inShort(value, mode);
    const place = `After learning ${taskNames[after - 1]}, tested on ${taskNames[on - 1]}`;
    const button = onCell && isFilled && on < after && (
      <button
        aria-label={`${text || value.toFixed(3)} ${place}. See what was lost`}
        tabIndex={after === stop[0] && on === stop[1] ? 0 : -1}
        onFocus={() => setVisited([after, on])}
        onKeyDown={(event) => moveFocus(event, after, on)}
        onClick={() => onCell(after, on)}
      >
        {text}
      </button>
    );
    return {
      className: `${isFilled ? 'filled' : 'previous'} ${unseen}`,
      style: unseen ? undefined : scale.paint(value),
      title: `${place}: ${value.toFixed(3)}`,
      'aria-hidden': !isFilled || undefined,
      children: button || text,
    };
  };

  const savedCell = (row: number, column: number): GridCell | undefined => {
    const value = cellValue(matrix, row + 1, column + 1, mode);
    if (value === undefined) return undefined;
    return { text: inShort(value, mode), paint: column > row ? undefined : scale.paint(value, 'light') };
  };
  const grid = {
    across: { label: 'tested on', names: axisNames(lab, taskNames) },
    down: { label: 'after learning', names: axisNames(lab, taskNames) },
    cell: savedCell,
  };

  return (
    <div
      className={rows === columns ? 'matrix' : 'matrix numbered'}
      style={{ '--tasks': tasks.length } as CSSProperties}
    >
      <span className="across">tested on</span>
      <span className="down">after learning</span>
      <Table
        label={label}
        columns={['', ...tasks.map((on) => heading(columns, on))]}
        rows={tasks.map((after) => ({ heading: heading(rows, after), cells: tasks.map((on) => cell(after, on)) }))}
      />
      <SaveMenu label={label} svgOf={(title) => gridSvg(title, grid)} />
    </div>
  );
}
