import { InputError } from '../../../../core/errors';
import { skipInWords } from '../../../../datasets/skips';
import { SECONDS_A_DAY, type Clock } from '../../../../io/calendar';
import { ignoredNotice, listed, nameAfter } from '../../../../io/file-names';
import { bareHeading, EDGE_ROLES } from '../../../../io/headings';
import type { ReadOptions, ReadRequest } from '../../../../io/options';
import { withSizeLimit, type Source } from '../../../../io/sources';
import { readTimes, type Times } from '../../../../io/times';
import { LACKS_CAMEO, timeInWords, toDataset, type Graph, type GraphDataset } from '../graph';
import { namedByCameo } from './cameo';
import { readEvents } from './event-file';
import { eventSources, type EventSources } from './event-sources';
import { EventTable } from './event-table';
import { findLayout, whyIgnored } from './layout';
import { nameTokens } from './names';
import { rangeOf } from './range';
import { timeNotices } from './time-notices';

const MOST_CAUSES = 3;

/** Skips the events whose time cannot be read or is not wanted. */
function keepInRange(table: EventTable, { kind, values }: Times, options: ReadOptions): void {
  const [first, last] = rangeOf(options, kind);
  table.skipByTime(
    Array.from(values, (time) =>
      Number.isNaN(time)
        ? 'a time that cannot be read'
        : time < first || time > last
          ? 'a time outside the range'
          : undefined,
    ),
  );
  const known = values.filter(Number.isFinite).sort();
  if (table.count > 0 || known.length === 0) return;
  const [from, to] = [known[0], known[known.length - 1]].map(
    (time) => String(timeInWords(time, kind === 'steps' ? kind : 'seconds')).split('T')[0],
  );
  throw new InputError(`No event lies within the range. The times run from ${from} to ${to}.`);
}

function timesOf(table: EventTable, { kind, values }: Times): Pick<Graph, 'times' | 'clock'> {
  const tokens = table.column('time');
  const times = new Float64Array(tokens.length).map((_, event) => values[tokens[event]]);
  const clock: Clock = kind === 'steps' ? kind : times.every((time) => time % SECONDS_A_DAY === 0) ? 'days' : 'seconds';
  return { clock, times: clock === 'days' ? times.map((time) => time / SECONDS_A_DAY) : times };
}

function fileNotices({ files, passedOver }: EventSources): string[] {
  const sheets = files.filter(({ source }) => source.sheet && source.label.endsWith(`/${source.sheet.name}`));
  return [
    ...new Set(files.flatMap(({ columns }) => columns.notices).slice(0, MOST_CAUSES)),
    ...(sheets.length > 1 ? [`Several sheets are joined: ${listed(sheets.map(({ source }) => source.label))}.`] : []),
    ...[...passedOver].slice(0, MOST_CAUSES).map(([{ label }, cause]) => `${label} was not read. ${cause}`),
  ];
}

/** Reads the events in some files. Train, valid and test files are pooled. */
export async function graphFrom(sources: Source[], request: ReadRequest): Promise<GraphDataset> {
  const { options, onProgress } = request;
  const { tables, entityMap, relationMap } = findLayout(sources);
  const found = await eventSources(tables, request);
  const { files, cameo } = found;
  const table = new EventTable();
  const wanted = files.map(({ source }) => source);
  for (const [i, source] of withSizeLimit(wanted, onProgress).entries())
    await readEvents(source, files[i].columns, table, options);

  const { places, headings } = files[0].columns;
  const columns = places.map((place) => headings?.[place] || String(place + 1));
  const times = readTimes(table.times.tokens, columns[3], options);
  if (table.count > 0) keepInRange(table, times, options);
  const skips = table.skips.list;
  if (table.count === 0)
    throw new InputError(
      [`There are no events in ${listed(wanted.map(({ label }) => label))}.`, ...skips.map(skipInWords)].join(' '),
    );

  const [subjects, relations, objects] = EDGE_ROLES.slice(0, 3).map((role) => table.column(role));
  const entities = await nameTokens(table.entities.tokens, [subjects, objects], entityMap);
  const types = await nameTokens(table.relations.tokens, [relations], relationMap);
  const lacksCameo = !cameo && /^(event(base|root)?|cameo)code$/.test(bareHeading(columns[1]));
  const relationNames = cameo ? await namedByCameo(types.names, cameo) : types.names;

  const mentioned = new Set([
    ...wanted,
    entityMap,
    relationMap,
    cameo,
    ...[...found.passedOver.keys()].slice(0, MOST_CAUSES),
  ]);
  const ignored = sources.filter((source) => !mentioned.has(source));
  return toDataset(
    { subjects, relations, objects, entityNames: entities.names, relationNames, ...timesOf(table, times) },
    {
      name: nameAfter(wanted[0]),
      skipped: table.skips.total,
      skips,
      readAs: {
        columns: Object.fromEntries(EDGE_ROLES.map((role, i) => [role, columns[i]])),
        times: times.kind,
        ...(times.order && { dateOrder: times.order }),
      },
      notices: [
        ...skips.map(skipInWords),
        ...fileNotices(found),
        ...ignoredNotice(ignored.map(({ label }) => label)),
        ...whyIgnored(ignored, wanted),
        ...timeNotices(times, columns[3], options),
        ...entities.notices,
        ...types.notices,
        ...(lacksCameo ? [LACKS_CAMEO] : []),
      ],
    },
  );
}
