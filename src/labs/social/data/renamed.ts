// A table with no domain column is one domain, named after its file. So "diary (1).csv" has another checksum than "diary.csv".
import { checksumOf } from './collection';
import type { SocialDataset } from './dataset';

/** What browsers and file managers add to the name of a copy. */
const COPY = /(\s*\(\d+\)|[ -]+copy( \d+)?|[ -]\d+)$/i;

/** The dataset that an experiment recorded, if this one differs from it at most in the names of its files. */
export function underRecordedNames(
  dataset: SocialDataset,
  recorded: { name: string; checksum: string },
): SocialDataset | undefined {
  const own = dataset.domains.map(({ name }) => name);
  const recordedNames = recorded.name.split(' + ');
  const withoutCopyMarks = [own, recordedNames].map((all) => all.map((name) => name.replace(COPY, '')));
  for (const names of [recordedNames, ...withoutCopyMarks]) {
    const renamed = { ...dataset, domains: dataset.domains.map((domain, i) => ({ ...domain, name: names[i] })) };
    if (checksumOf(renamed) === recorded.checksum)
      return { ...renamed, name: recorded.name, checksum: recorded.checksum };
  }
  return undefined;
}
