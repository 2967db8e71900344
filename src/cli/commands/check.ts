import { count } from '../../core/text';
import { checkPlugin } from '../../library/check';
import { spawnTrainer } from '../node/pool';
import { readPlugins } from '../plugins';
import { print } from '../terminal';

export async function check(path: string): Promise<void> {
  const { plugins, pluginPaths } = await readPlugins([path]);
  let faults = 0;
  for await (const { subject, fault, remark = '' } of checkPlugin(plugins[0], () => spawnTrainer(pluginPaths))) {
    if (fault) faults++;
    print(
      `${subject}: ${fault ? `wrong. ${fault}` : `it runs, frees its tensors and resumes exactly. ${remark}`.trim()}`,
    );
  }
  if (faults > 0) throw new Error(`${path} failed ${count(faults, 'check')}.`);
}
