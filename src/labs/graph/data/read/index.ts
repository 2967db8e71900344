import { InputError, quoted } from '../../../../core/errors';
import { skipInWords } from '../../../../datasets/skips';
import { SECONDS_A_DAY, type Clock } from '../../../../io/calendar';
import { ignoredNotice, listed, nameAfter } from '../../../../io/file-names';
import { bareHeading, byRole, choiceOf, EDGE_ROLES, sidesOf, type EdgeRole } from '../../../../io/headings';
import { Question, type ReadRequest } from '../../../../io/options';
import { withSizeLimit, type Source } from '../../../../io/sources';
import { readTimes, type Times } from '../../../../io/times';
import { LACKS_CAMEO, toDataset, type Graph, type GraphDataset, type Periods } from '../graph';
import { namedByCameo } from './cameo';
import { FEWEST_ROWS } from './cells';
import { readEvents } from './event-file';
import { eventSources } from './event-sources';
import { EventTable } from './event-table';
import { findLayout, whyIgnored } from './layout';
import { keptApart, nameTokens, type Named } from './names';
import { columnNotices, timeNotices } from './notices';
import { periodStartsIn } from './periods';
import { keepInRange } from './range';

const MOST_CAUSES = 3;

function timesOf(table: EventTable, { kind, values }: Times): Pick<Graph, 'times' | 'clock'> {
  const tokens = table.column('time');
  const times = new Float64Array(tokens.length).map((_, event) => values[tokens[event]]);
  const clock: Clock = kind === 'steps' ? kind : times.every((time) => time % SECONDS_A_DAY === 0) ? 'days' : 'seconds';
  return { clock, times: clock === 'days' ? times.map((time) => time / SECONDS_A_DAY) : times };
}

/** A range of times that leaves a period empty leaves the dataset with none of its own. */
function periodsIn({ times, clock }: Pick<Graph, 'times' | 'clock'>, starts?: number[]): Periods | undefined {
  const [validFrom, testFrom] = (starts ?? []).map((time) => (clock === 'days' ? time / SECONDS_A_DAY : time));
  const areWhole = times.some((time) => time < validFrom) && times.some((time) => time >= testFrom);
  return areWhole ? { validFrom, testFrom } : undefined;
}

/** Reads the events in some files. Train, valid and test files are pooled. With `learned`, they are an update of that. */
export async function graphFrom(
  sources: Source[],
  request: ReadRequest,
  learned?: GraphDataset,
): Promise<GraphDataset> {
  const { options, onProgress } = request;
  const { tables, entityMap, relationMap } = findLayout(sources);
  const { files, cameo, passedOver } = await eventSources(tables, request, entityMap !== undefined);
  const [table, wanted] = [new EventTable(), files.map(({ source }) => source)];
  for (const [i, source] of withSizeLimit(wanted, onProgress).entries())
    await readEvents({ ...files[i], source }, table, options);
  const labels = listed(wanted.map(({ label }) => label));
  if (table.count === 0)
    throw new InputError([`There are no events in ${labels}.`, ...table.skips.list.map(skipInWords)].join(' '));

  const { places, headings, publisher, isResearch } = files[0];
  const columns = byRole((role) => choiceOf(headings, places[role]));
  const times = readTimes(table.times.tokens, columns.time, options);
  if (times.tokens.length === 1 && table.count >= FEWEST_ROWS && !publisher && !options.columns?.time && !learned) {
    const cause = `${labels}: every time is ${quoted(times.tokens[0].text)}, so the events cannot be cut into tasks.`;
    throw new Question(cause, [{ label: 'Read them all the same', options: { columns } }]);
  }
  const periodStarts = periodStartsIn(table, wanted, times);
  keepInRange(table, times, options, publisher?.looksBack ?? false);

  const [subjects, relations, objects] = EDGE_ROLES.slice(0, 3).map((role) => table.column(role));
  const name = (role: EdgeRole, ...cells: Uint32Array[]): Promise<Named> => {
    const isTyped = !publisher && !isResearch && !/(id|code)$/i.test(columns[role]);
    const [{ tokens }, map] = role === 'relation' ? [table.relations, relationMap] : [table.entities, entityMap];
    const known = (learned ? [learned, ...(learned.updates ?? [])] : []).flatMap((each) =>
      role === 'relation' ? each.relationNames : each.entityNames,
    );
    return nameTokens(tokens, cells, map, options.names ?? (isTyped ? undefined : 'exact'), known);
  };
  const sides = options.sides ?? (entityMap ? 'one' : (sidesOf(columns.subject, columns.object) ?? 'one'));
  const entities = await (sides === 'one'
    ? name('subject', subjects, objects)
    : keptApart(await name('subject', subjects), await name('object', objects), objects, columns));
  const types = await name('relation', relations);
  const codebook = options.columns?.relation ? undefined : publisher?.relations;
  const decoded = types.names.map((code) => codebook?.[Number(code)] ?? code);
  const relationNames = cameo ? await namedByCameo(types.names, cameo) : decoded;

  const [skips, causes] = [table.skips.list, [...passedOver].slice(0, MOST_CAUSES)];
  const mentioned = new Set([...wanted, entityMap, relationMap, cameo, ...causes.map(([source]) => source)]);
  const ignored = sources.filter((source) => !mentioned.has(source));
  const notices = [
    ...skips.map(skipInWords),
    ...[...new Set(files.flatMap((file) => columnNotices(file, options)))].slice(0, MOST_CAUSES),
    ...(wanted.filter(({ sheet }) => sheet).length > 1
      ? [`Several sheets are joined: ${labels}. One can be chosen (--sheet).`]
      : []),
    ...causes.map(([{ label }, cause]) => `${label} was not read. ${cause}`),
    ...ignoredNotice(ignored.map(({ label }) => label)),
    ...whyIgnored(ignored, wanted),
    ...timeNotices(times, columns.time, options),
    ...[entities, types].flatMap((named) => named.notices),
    ...(!cameo && /^(event(base|root)?|cameo)code$/.test(bareHeading(columns.relation)) ? [LACKS_CAMEO] : []),
  ];
  const merged = (entities.isMerged || types.isMerged) && { names: 'merged' as const };
  const readAs = { columns, times: times.kind, ...(times.order && { dateOrder: times.order }), sides, ...merged };
  const graph = { subjects, relations, objects, entityNames: entities.names, relationNames, ...timesOf(table, times) };
  const periods = periodsIn(graph, periodStarts);
  return toDataset(graph, {
    name: nameAfter(wanted[0]),
    skipped: table.skips.total,
    skips,
    readAs,
    notices,
    ...(periods && { periods }),
  });
}
