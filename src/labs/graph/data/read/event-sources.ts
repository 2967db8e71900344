// Decides from its first rows whether a file holds events.
import { InputError, isInputError } from '../../../../core/errors';
import { LimitError } from '../../../../core/limits';
import { listed } from '../../../../io/file-names';
import { EDGE_ROLES, placesByName } from '../../../../io/headings';
import type { ReadRequest, TableSample } from '../../../../io/options';
import { firstRows } from '../../../../io/rows';
import type { Row, Source } from '../../../../io/sources';
import { looksLikeTime } from '../../../../io/times';
import { isCameoList } from './cameo';
import { findColumns, type Columns } from './columns';
import { mustBeRead } from './layout';

export interface EventSources {
  files: { source: Source; columns: Columns }[];
  cameo?: Source;
  /** Those that hold no events, each with the cause. */
  passedOver: Map<Source, string>;
}

function sampleOf(label: string, top: Row[], columns?: Columns): TableSample {
  if (columns) {
    const roles = Object.fromEntries(EDGE_ROLES.map((role, i) => [role, columns.places[i]]));
    return { label, headings: columns.headings ?? [], rows: top.slice(columns.preamble), roles };
  }
  const widths = top.map(({ cells }) => cells.filter(Boolean).length);
  const start = widths.findIndex((width) => width > Math.max(...widths) / 2);
  const isHeader = !top[start].cells.some(looksLikeTime);
  const [headings, rows] = [isHeader ? top[start].cells : [], top.slice(start + Number(isHeader))];
  const named = placesByName(headings, rows).flatMap((place, role) =>
    place < 0 ? [] : [[EDGE_ROLES[role], place] as const],
  );
  return { label, headings, rows, roles: named.length > 1 ? Object.fromEntries(named) : {} };
}

export async function eventSources(tables: Source[], { options, onTable }: ReadRequest): Promise<EventSources> {
  const found: EventSources = { files: [], passedOver: new Map() };
  const samples = new Map<Source, TableSample>();
  const refuse = (source: Source, error: unknown): never => {
    if (samples.has(source)) onTable?.(samples.get(source) as TableSample);
    throw error;
  };
  let fault: [Source, Error] | undefined;
  for (const source of tables) {
    try {
      const top = await firstRows(source, 4);
      if (isCameoList(top)) found.cameo = source;
      if (found.cameo === source || top.length === 0) continue;
      samples.set(source, sampleOf(source.label, top));
      const columns = findColumns(top, source.label, options.columns);
      samples.set(source, sampleOf(source.label, top, columns));
      found.files.push({ source, columns });
    } catch (error) {
      if (!isInputError(error) || error instanceof LimitError || mustBeRead(source)) return refuse(source, error);
      if (!fault || source.size > fault[0].size) fault = [source, error];
      found.passedOver.set(source, error.message);
    }
  }

  // Beside a table that names the four columns, one whose header does not is about something else.
  if (found.files.some(({ columns }) => !columns.byPosition)) {
    for (const { source, columns } of found.files)
      if (columns.byPosition && columns.headings && !mustBeRead(source))
        found.passedOver.set(source, 'Its header does not name the four columns.');
    found.files = found.files.filter(({ source }) => !found.passedOver.has(source));
  }
  if (found.files.length > 0) onTable?.(samples.get(found.files[0].source) as TableSample);
  else if (fault) refuse(...fault);
  else if (found.cameo)
    throw new InputError(
      `${found.cameo.label} is the list of CAMEO codes. Give it together with the events that use them.`,
    );
  else throw new InputError(`There are no events in ${listed(tables.map(({ label }) => label))}.`);
  return found;
}
