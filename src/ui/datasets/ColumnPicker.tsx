import { useState, type JSX } from 'react';
import { capitalised } from '../../core/text';
import { GRAPH_ROLES, SOCIAL_ROLES, type ReadOptions, type Role, type TableSample } from '../../data/read/options';
import { Select, Switch } from '../controls/Select';

type Places = TableSample['roles'];

interface Props {
  sample: TableSample;
  /** It is given undefined while a column that is needed has not been chosen. */
  onChoose: (columns: ReadOptions['columns']) => void;
}

const KINDS = { graph: 'Temporal graph', social: 'Social events' };
const ROLES: Record<keyof typeof KINDS, readonly Role[]> = { graph: GRAPH_ROLES, social: SOCIAL_ROLES };
const ROWS_SHOWN = 6;

const namedRoles = (headings: string[]): Places =>
  Object.fromEntries(
    headings.flatMap((heading, place) =>
      SOCIAL_ROLES.filter((role) => role === heading.toLowerCase()).map((role) => [role, place]),
    ),
  );

function isWhole(kind: keyof typeof KINDS, places: Places): boolean {
  const has = (role: Role): boolean => places[role] !== undefined;
  return kind === 'graph' ? GRAPH_ROLES.every(has) : has('event') && (has('intent') || has('reaction'));
}

/** A table's first rows, and which of its columns plays which part. */
export function ColumnPicker({ sample: { label, headings, rows, roles }, onChoose }: Props): JSX.Element {
  const [own, setOwn] = useState<{ kind: keyof typeof KINDS; places: Places; isHeadless?: boolean }>();
  const {
    kind,
    places,
    isHeadless = !headings.some(Boolean),
  } = own ?? {
    kind: SOCIAL_ROLES.some((role) => role in roles) ? 'social' : 'graph',
    places: roles,
  };
  const shown = rows.slice(0, ROWS_SHOWN);
  const all = [...Array(Math.max(headings.length, ...shown.map(({ cells }) => cells.length))).keys()];
  const roleAt = (place: number): Role | undefined => ROLES[kind].find((role) => places[role] === place);
  const nameOf = (place: number): string => headings[place] || `Column ${place + 1}`;

  const change = (changes: Partial<NonNullable<typeof own>>): void => {
    const next = { kind, places, isHeadless, ...changes };
    // A heading finds its column in every file, wherever it lies. Social events that are chosen by number have no header.
    const names = next.isHeadless ? [] : headings.some(Boolean) ? headings : (rows.at(0)?.cells ?? []);
    const choiceFor = (place?: number): string =>
      place === undefined
        ? ''
        : /\D/.test(names[place] ?? '') && names.indexOf(names[place]) === place
          ? names[place]
          : String(place + 1);
    const choices = ROLES[next.kind].map((role) => [role, choiceFor(next.places[role])]);
    setOwn(next);
    onChoose(isWhole(next.kind, next.places) ? (Object.fromEntries(choices) as ReadOptions['columns']) : undefined);
  };
  const assign = (role: Role, choice: string): void => {
    const place = choice === 'none' ? undefined : Number(choice);
    const rival = place === undefined ? undefined : roleAt(place);
    change({ places: { ...places, ...(rival && { [rival]: places[role] }), [role]: place } });
  };
  // In a wide table, the columns that are read come first, where they can be seen.
  const order =
    all.length > 7
      ? [...ROLES[kind].flatMap((role) => places[role] ?? []), ...all.filter((place) => !roleAt(place))]
      : all;

  return (
    <section className="card columns">
      <div className="row spread">
        <h3>The first rows of {label}</h3>
        {kind === 'social' && (
          <label className="row">
            <input
              type="checkbox"
              checked={!isHeadless}
              onChange={({ target }) => change({ isHeadless: !target.checked })}
            />
            The first row is a header
          </label>
        )}
        <Switch
          label="Kind of data"
          value={kind}
          choices={KINDS}
          onChange={(other) => change({ kind: other, places: { ...namedRoles(headings), ...roles, ...places } })}
        />
      </div>
      <div className="options">
        {ROLES[kind].map((role) => (
          <label key={role}>
            {capitalised(role)}
            <Select<string>
              label={`${capitalised(role)} column`}
              value={String(places[role] ?? 'none')}
              choices={
                {
                  ...all.map(nameOf),
                  none: kind === 'graph' || role === 'event' ? 'Choose…' : 'None',
                } as unknown as Record<string, string>
              }
              onChange={(choice) => assign(role, choice)}
            />
          </label>
        ))}
      </div>
      <div className="rows" tabIndex={0} role="region" aria-label="The first rows">
        <table>
          <thead>
            <tr>
              <th>Line</th>
              {order.map((place) => (
                <th key={place} className={roleAt(place) && 'used'}>
                  {roleAt(place) && <b>{roleAt(place)}</b>} {nameOf(place)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(({ line, cells }, i) => (
              <tr key={i}>
                <td>{line}</td>
                {order.map((place) => (
                  <td key={place} className={roleAt(place) && 'used'}>
                    {cells[place]?.slice(0, 200)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
