import type { ComponentProps, JSX, ReactNode } from 'react';

/** A cell's text, or all of its props. */
export type TableCell = string | ComponentProps<'td'>;

interface Props extends ComponentProps<'table'> {
  label?: string;
  /** An empty string makes a blank corner. */
  columns?: TableCell[];
  rows: { heading?: TableCell; cells: TableCell[]; className?: string }[];
}

const propsOf = (cell: TableCell): ComponentProps<'td'> => (typeof cell === 'string' ? { children: cell } : cell);

export function Table({ label, columns, rows, ...props }: Props): JSX.Element {
  return (
    <table aria-label={label} {...props}>
      {columns && (
        <thead>
          <tr>{columns.map((cell, i) => (cell ? <th key={i} scope="col" {...propsOf(cell)} /> : <td key={i} />))}</tr>
        </thead>
      )}
      <tbody>
        {rows.map(({ heading, cells, className }, row) => (
          <tr key={row} className={className}>
            {heading !== undefined && <th scope="row" {...propsOf(heading)} />}
            {cells.map((cell, i) => (
              <td key={i} {...propsOf(cell)} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface NumberProps {
  label: string;
  columns: string[];
  /** Each begins with its heading. */
  rows: ReactNode[][];
  /** The indices of the columns that hold text. */
  prose?: number[];
  highlightedRow?: number;
}

export function NumberTable({ label, columns, rows, prose = [], highlightedRow }: NumberProps): JSX.Element {
  const cell = (children: ReactNode, i: number): TableCell => ({
    children,
    className: prose.includes(i) ? 'prose' : '',
  });
  const body = rows.map((row, i) => {
    const [heading, ...cells] = row.map(cell);
    return { heading, cells, className: i === highlightedRow ? 'highlighted' : undefined };
  });
  return <Table className="numbers" label={label} columns={columns.map(cell)} rows={body} />;
}
