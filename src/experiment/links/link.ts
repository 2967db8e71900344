// An experiment as the query of a link: its nearest preset, and what differs from that.
import { InputError, messageOf, quoted } from '../../core/errors';
import { catalogueName } from '../catalogue';
import { presetExperiment, type Experiment } from '../experiment';
import { labOf, presets } from '../labs';
import { allSettings, portableSettings } from '../settings';
import { gridKeys } from '../studies';

export const LINK_VERSION = 1;

export type Pairs = [string, string][];

/** Commas and plus signs stay as they are, so that a link can be read and typed. */
export function toQuery(pairs: Pairs): string {
  return pairs
    .map(([key, value]) => `${key}=${encodeURIComponent(value).replaceAll('%2C', ',').replaceAll('%2B', '+')}`)
    .join('&');
}

export function fromQuery(query: string): Pairs {
  const pairs = query
    .split('&')
    .filter(Boolean)
    .map((part): [string, string] => {
      const [key, ...value] = part.split('=');
      try {
        return [decodeURIComponent(key), decodeURIComponent(value.join('='))];
      } catch {
        throw new InputError('It is damaged, or cut short.');
      }
    });
  if (pairs.some(([key, value]) => key === 'v' && Number(value) > LINK_VERSION))
    throw new InputError('It was made by a newer version of Forgetting Lab.');
  return pairs.filter(([key]) => key !== 'v');
}

const isText = (key: string): boolean => Object.hasOwn(allSettings(), key) && 'text' in allSettings()[key];

export function settingPairs({ settings }: Experiment, keys: string[]): Pairs {
  // A model's name may hold a comma.
  return keys.flatMap((key) =>
    (isText(key) ? settings[key] : [settings[key].join()]).map((value): Pairs[0] => [key, String(value)]),
  );
}

export function experimentPairs(experiment: Experiment): Pairs {
  const { strategies, seeds, settings, study, data } = experiment;
  const differences = (name: string): string[] => {
    const usual = presetExperiment(name).settings;
    return Object.keys(settings).filter((key) => settings[key].join('\n') !== usual[key].join('\n'));
  };
  const [preset] = Object.keys(presets())
    .filter((name) => labOf(presets()[name]) === labOf(experiment))
    .sort((a, b) => differences(a).length - differences(b).length);
  // A study brings settings of its own, so with one, every setting is written out.
  const open = experiment.lacksGrid ? gridKeys(experiment) : [];
  const portable = portableSettings(experiment);
  const isWritten = (key: string): boolean =>
    !open.includes(key) && (key in portable || differences(preset).includes(key));
  const keys = study ? Object.keys(settings).filter(isWritten) : differences(preset);
  const pairs: [string, string | undefined][] = [
    ['preset', preset],
    ['study', study],
    ['strategies', strategies.join()],
    ['seeds', seeds.join()],
    ...settingPairs(experiment, keys),
    ['name', data?.name],
    ['catalogue', data?.paths?.every(catalogueName) ? data.paths.join() : undefined],
    ['read', data?.options && JSON.stringify(data.options)],
    ['data', data?.checksum],
  ];
  return pairs.filter((pair): pair is [string, string] => pair[1] !== undefined);
}

/** The experiment file that a link's pairs amount to, which is then checked as any other is. */
export function experimentJson(pairs: Pairs): unknown {
  const all = new Map<string, string[]>();
  for (const [key, value] of pairs) {
    const isOne = ['name', 'read'].includes(key) || isText(key);
    // The lab writes lists such as 1,500 itself, and never one with a leading zero.
    if (!isOne && /,0\d/.test(value))
      throw new InputError(
        `Its ${key} is ${quoted(value)}, which may be one number or two. Write thousands with no mark.`,
      );
    all.set(key, [...(all.get(key) ?? []), ...(isOne ? [value] : value.split(','))]);
  }
  const { preset, study, strategies, seeds, name, catalogue, read, data, ...settings } = Object.fromEntries(
    all,
  ) as Partial<Record<string, string[]>>;
  if ((data ?? name) && !/^[0-9a-f]{64}$/.test(data?.join() ?? ''))
    throw new InputError("Its dataset's checksum is damaged, or cut short.");
  try {
    const options = read && (JSON.parse(read[0]) as unknown);
    const reference = data && { name: name?.[0] ?? 'with no name', checksum: data[0], paths: catalogue, options };
    return { preset: preset?.[0], study: study?.[0], strategies, seeds, settings, data: reference };
  } catch (error) {
    throw new InputError(`It is damaged: ${messageOf(error)}.`);
  }
}
