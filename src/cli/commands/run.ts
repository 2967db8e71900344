import { resolveExperiment, type ExperimentFlags } from '../flags';
import { printResults } from '../report';
import { runExperiment, type FolderOptions } from '../run-experiment';

export type RunFlags = ExperimentFlags & FolderOptions;

export async function run(file: string | undefined, flags: RunFlags): Promise<void> {
  const { folder, records, failure } = await runExperiment(await resolveExperiment(file, flags), flags);
  printResults(folder, records);
  if (failure) throw failure;
}
