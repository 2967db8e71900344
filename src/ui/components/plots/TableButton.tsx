import { useState, type JSX } from 'react';
import { Dialog } from '../controls/Dialog';
import { NumberTable } from '../controls/Table';
import type { FigureTable } from './figure';

const inWords = (cell: string | number): string =>
  typeof cell === 'number' ? cell.toLocaleString('en', { maximumFractionDigits: 3 }) : cell;

/** Opens a plot's numbers. They are made only when asked for, since a live plot changes many times a second. */
export function TableButton({ label, tableOf }: { label: string; tableOf: () => FigureTable }): JSX.Element {
  const [table, setTable] = useState<FigureTable>();
  return (
    <>
      <button className="save" aria-label={`Table: ${label}`} onClick={() => setTable(tableOf())}>
        Table
      </button>
      {table && (
        <Dialog title={label} onClose={() => setTable(undefined)}>
          <NumberTable label={label} columns={table.columns} rows={table.rows.map((row) => row.map(inWords))} />
          {table.rows.length === 0 && <p className="muted">There is nothing in this plot yet.</p>}
        </Dialog>
      )}
    </>
  );
}
