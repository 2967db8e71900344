import type { JSX, ReactNode } from 'react';

interface Props {
  label: string;
  columns: string[];
  /** Each begins with its heading. */
  rows: ReactNode[][];
  /** The places of the columns that hold words. */
  prose?: number[];
}

export function NumberTable({ label, columns, rows, prose = [] }: Props): JSX.Element {
  const kindAt = (place: number): string | undefined => (prose.includes(place) ? 'prose' : undefined);
  return (
    <table className="numbers" aria-label={label}>
      <thead>
        <tr>
          {columns.map((column, place) => (
            <th key={place} scope="col" className={kindAt(place)}>
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([heading, ...cells], row) => (
          <tr key={row}>
            <th scope="row">{heading}</th>
            {cells.map((cell, place) => (
              <td key={place} className={kindAt(place + 1)}>
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
