import { InputError, quoted } from '../../core/errors';
import type { Dataset } from '../dataset';
import type { GraphDataset } from '../graph';
import type { SocialDataset } from '../social/dataset';
import { unpack } from './archives';
import { graphFrom } from './graph';
import { GRAPH_ROLES, SOCIAL_ROLES, type ReadOptions, type Request, type Role } from './options';
import { socialFrom } from './social';
import type { GivenFile, Source } from './sources';

export const sheetNames = (sources: Source[]): string[] => [
  ...new Set(sources.flatMap(({ sheet }) => sheet?.name ?? [])),
];

function withSheet(sources: Source[], wanted: string | undefined): Source[] {
  if (wanted === undefined) return sources.filter(({ sheet }) => !sheet?.isHidden);
  const names = sheetNames(sources);
  if (names.includes(wanted)) return sources.filter(({ sheet }) => !sheet || sheet.name === wanted);
  throw new InputError(
    `There is no sheet ${quoted(wanted)}. ${names.length > 0 ? `Choose from ${names.join(', ')}.` : 'No file is a workbook.'}`,
  );
}

/** Reads whichever kind of dataset some sources hold, or adds them to an `earlier` one. */
export async function datasetFrom(all: Source[], request: Request, earlier?: SocialDataset): Promise<Dataset> {
  const { columns = {}, sheet, ...aboutTimes } = request.options;
  const sources = withSheet(all, sheet);
  const [isGraph, isSocial] = [GRAPH_ROLES, SOCIAL_ROLES].map((roles) => roles.some((role: Role) => role in columns));
  if (isGraph && isSocial)
    throw new InputError("Some of the chosen columns are a graph's, and some are for social events.");
  const social = isGraph ? undefined : await socialFrom(sources, request, earlier);
  if (!social && earlier) throw new InputError('These files hold no social events, paraphrases or test sets.');
  if (social && (aboutTimes.from || aboutTimes.to))
    throw new InputError('Social events have no times, so they take no range.');
  return { ...(social ?? (await graphFrom(sources, request))), options: request.options };
}

export async function readDataset(
  files: GivenFile[],
  onProgress?: (share: number) => void,
  earlier?: SocialDataset,
  options: ReadOptions = {},
): Promise<Dataset> {
  return datasetFrom(await unpack(files), { options, onProgress }, earlier);
}

export async function readGraph(
  files: GivenFile[],
  onProgress?: (share: number) => void,
  options: ReadOptions = {},
): Promise<GraphDataset> {
  return graphFrom(withSheet(await unpack(files), options.sheet), { options, onProgress });
}
