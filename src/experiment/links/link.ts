// An experiment as the query of a link: its nearest preset, and what differs from that.
import { InputError, messageOf, quoted } from '../../core/errors';
import { catalogueName } from '../catalogue';
import { presetExperiment, withPlugins, type Experiment } from '../experiment';
import { presets } from '../labs';
import type { Owner, Plugin } from '../plugins/plugin';
import { allSettings } from '../settings';
import { gridKeys } from '../studies';
import { packed } from './packed';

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

const isText = (key: string, owner: Owner): boolean => 'text' in Object(allSettings(owner)[key]);

export const codePairs = ({ plugins }: Owner): Pairs => (plugins ? [['code', packed(plugins)]] : []);

export function settingPairs(experiment: Experiment, keys: string[]): Pairs {
  const { settings } = experiment;
  // A model's name may hold a comma.
  return keys.flatMap((key) =>
    (isText(key, experiment) ? settings[key] : [settings[key].join()]).map((value): Pairs[0] => [key, String(value)]),
  );
}

export function experimentPairs(experiment: Experiment): Pairs {
  const { strategies, seeds, settings, study, data } = experiment;
  const differences = (name: string): string[] => {
    const usual = withPlugins(presetExperiment(name), experiment.plugins).settings;
    return Object.keys(settings).filter((key) => settings[key].join('\n') !== usual[key].join('\n'));
  };
  const [preset] = Object.keys(presets())
    .filter((name) => presets()[name].lab === experiment.lab)
    .sort((a, b) => differences(a).length - differences(b).length);
  // A study brings settings of its own, so with one, every setting is written out.
  const open = experiment.lacksGrid ? gridKeys(experiment) : [];
  const keys = study ? Object.keys(settings).filter((key) => !open.includes(key)) : differences(preset);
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
    ...codePairs(experiment),
  ];
  return pairs.filter((pair): pair is [string, string] => pair[1] !== undefined);
}

/** The experiment file that a link's pairs amount to, which is then checked as any other is. */
export function experimentJson(pairs: Pairs, code?: Plugin[]): unknown {
  const all = new Map<string, string[]>();
  for (const [key, value] of pairs.filter(([each]) => each !== 'code')) {
    const isOne = ['name', 'read'].includes(key) || isText(key, { plugins: code });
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
    return { preset: preset?.[0], study: study?.[0], strategies, seeds, settings, data: reference, code };
  } catch (error) {
    throw new InputError(`It is damaged: ${messageOf(error)}.`);
  }
}
