// Turns the flags of `run` into an experiment and its dataset.
import { InputError, quoted } from '../core/errors';
import { typedList } from '../core/settings';
import type { Changes } from '../experiment/experiment';
import { readExperimentFile } from '../experiment/experiment-file';
import type { Lab } from '../experiment/lab';
import { checkGivenOnce, seedSetting, settingKey, settingsOf } from '../experiment/settings';
import { resolve, type Request, type Resolved as ResolvedAnywhere } from '../library/resolve';
import { optionsFrom, readData, type ReadingFlags } from './data';
import { blobOf } from './given-files';
import { readPlugins, type PluginPaths } from './plugins';
import { contentsAt } from './results-folder';
import { warn } from './terminal';

export interface ExperimentFlags extends ReadingFlags {
  out?: string;
  preset?: string;
  data?: string[];
  strategies?: string[];
  seeds?: string[];
  lambda?: string;
  alpha?: string;
  buffer?: string;
  set?: string[];
  study?: string;
  plugin?: string[];
}

export interface Resolved extends ResolvedAnywhere {
  pluginPaths?: PluginPaths;
}

function changesFrom({ strategies, seeds, lambda, alpha, buffer, set = [] }: ExperimentFlags, lab: Lab): Changes {
  const assignments = set.map((text): [string, string] => {
    const [, key, values] = /^([^=]+)=(.*)$/.exec(text) ?? [];
    if (!key) throw new InputError(`--set takes key=value, not ${quoted(text)}.`);
    return [settingKey(key.trim(), lab), values];
  });
  const named = Object.entries({ lambda, alpha, buffer }).filter(
    (pair): pair is [string, string] => pair[1] !== undefined,
  );
  const all = [...named, ...assignments];
  checkGivenOnce(all.map(([key]) => key));
  return {
    strategies,
    seeds: seeds?.flatMap((text) => typedList('seeds', seedSetting, text)),
    settings: Object.fromEntries(all.map(([key, text]) => [key, typedList(key, settingsOf(lab)[key], text)])),
  };
}

/** A run that carries on in a folder reads its files as they were read at first. */
export const dataReader =
  (out?: string): Request['readData'] =>
  async (paths, options, checksum) =>
    readData(paths, options, checksum ?? (out && (await contentsAt(out))?.experiment.data?.checksum));

export async function resolveExperiment(file: string | undefined, flags: ExperimentFlags): Promise<Resolved> {
  const { plugins, pluginPaths } = await readPlugins(flags.plugin ?? []);
  const resolved = await resolve({
    file:
      file === undefined ? undefined : { ...(await readExperimentFile(file, await blobOf(file), plugins)), name: file },
    preset: flags.preset,
    study: flags.study,
    data: flags.data,
    readOptions: optionsFrom(flags),
    plugins,
    changes: (lab) => changesFrom(flags, lab),
    readData: dataReader(flags.out),
    earlier: flags.out ? await contentsAt(flags.out) : undefined,
    warn,
  });
  return { ...resolved, pluginPaths };
}
