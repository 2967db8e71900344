import { useState, type JSX, type ReactNode } from 'react';
import { capitalised } from '../../../core/text';
import type { DatasetKind } from '../../../experiment/lab';
import { datasetKindOf, labs } from '../../../experiment/labs';
import type { ReadOptions, TableSample } from '../../../io/options';
import { Checkbox, Select, Switch } from '../../components/controls/inputs';
import { Table, type TableCell } from '../../components/controls/Table';

type Places = Partial<TableSample['roles']>;

interface Props {
  sample: TableSample;
  /** It is given undefined while a column that is needed has not been chosen. */
  onChoose: (columns: ReadOptions['columns']) => void;
}

const ROWS_SHOWN = 6;

const columnsOf = (kind: string): DatasetKind['columns'] => datasetKindOf({ kind }).columns;

/** The columns whose headings are the names of a kind's roles. */
const namedRoles = (kind: string, headings: string[]): Places =>
  Object.fromEntries(
    headings
      .map((heading, place) => [heading.toLowerCase(), place] as const)
      .filter(([role]) => columnsOf(kind).roles.includes(role)),
  );

const hasNeededColumns = (kind: string, places: Places): boolean =>
  columnsOf(kind).needed.every((anyOf) => anyOf.some((role) => places[role] !== undefined));

/** A table's first rows, and the role of each column. */
export function ColumnPicker({ sample, onChoose }: Props): JSX.Element {
  const { label, headings, rows } = sample;
  const roles = Object.fromEntries(Object.entries(sample.roles).filter(([, place]) => place >= 0));
  const [own, setOwn] = useState<{ kind: string; places: Places; isHeadless?: boolean }>();
  const kinds = labs.all.filter(({ datasets }) => datasets);
  const guessed = kinds.findLast(({ name }) => columnsOf(name).roles.some((role) => role in roles)) ?? kinds[0];
  const { kind, places, isHeadless = !headings.some(Boolean) } = own ?? { kind: guessed.name, places: roles };
  const columns = columnsOf(kind);
  const shown = rows.slice(0, ROWS_SHOWN);
  const all = [...Array(Math.max(headings.length, ...shown.map(({ cells }) => cells.length))).keys()];
  const roleAt = (place: number): string | undefined => columns.roles.find((role) => places[role] === place);
  const nameOf = (place: number): string => headings[place] || `Column ${place + 1}`;

  const change = (changes: Partial<NonNullable<typeof own>>): void => {
    const next = { kind, places, isHeadless, ...changes };
    // A heading finds its column in every file, wherever it lies. A table whose columns are chosen by number has no header.
    const names = next.isHeadless ? [] : headings.some(Boolean) ? headings : (rows.at(0)?.cells ?? []);
    const choiceFor = (place?: number): string => {
      if (place === undefined) return '';
      const isUniqueName = /\D/.test(names[place] ?? '') && names.indexOf(names[place]) === place;
      return isUniqueName ? names[place] : String(place + 1);
    };
    const choices = columnsOf(next.kind).roles.map((role) => [role, choiceFor(next.places[role])]);
    setOwn(next);
    onChoose(
      hasNeededColumns(next.kind, next.places) ? (Object.fromEntries(choices) as ReadOptions['columns']) : undefined,
    );
  };
  const assign = (role: string, choice: string): void => {
    const place = choice === 'none' ? undefined : Number(choice);
    const displaced = place === undefined ? undefined : roleAt(place);
    change({ places: { ...places, ...(displaced && { [displaced]: places[role] }), [role]: place } });
  };
  // In a wide table, the columns that are read come first, where they can be seen.
  const order =
    all.length > 7
      ? [...columns.roles.flatMap((role) => places[role] ?? []), ...all.filter((place) => !roleAt(place))]
      : all;
  const cell = (place: number, children: ReactNode): TableCell => ({ className: roleAt(place) && 'used', children });
  const header = order.map((place) =>
    cell(
      place,
      <>
        {roleAt(place) && <b>{roleAt(place)}</b>} {nameOf(place)}
      </>,
    ),
  );
  const body = shown.map(({ line, cells }) => ({
    cells: [String(line), ...order.map((place) => cell(place, cells[place]?.slice(0, 200)))],
  }));
  const choicesFor = (role: string): Record<string, string> => ({
    ...Object.fromEntries(all.map((place) => [place, nameOf(place)])),
    none: columns.needed.some((anyOf) => anyOf.join() === role) ? 'Choose…' : 'None',
  });

  return (
    <section className="card columns">
      <div className="row spread">
        <h3>The first rows of {label}</h3>
        {columns.mayLackHeader && (
          <Checkbox
            label="The first row is a header"
            value={!isHeadless}
            onChange={(hasHeader) => change({ isHeadless: !hasHeader })}
          />
        )}
        <Switch
          label="Kind of data"
          value={kind}
          choices={Object.fromEntries(kinds.map(({ name, title }) => [name, title]))}
          onChange={(other) => change({ kind: other, places: { ...namedRoles(other, headings), ...roles, ...places } })}
        />
      </div>
      <div className="options">
        {columns.roles.map((role) => (
          <label key={role}>
            {capitalised(role)}
            <Select<string>
              label={`${capitalised(role)} column`}
              value={String(places[role] ?? 'none')}
              choices={choicesFor(role)}
              onChange={(choice) => assign(role, choice)}
            />
          </label>
        ))}
      </div>
      <div className="rows" tabIndex={0} role="region" aria-label="The first rows">
        <Table columns={['Line', ...header]} rows={body} />
      </div>
    </section>
  );
}
