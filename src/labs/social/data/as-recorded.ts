// The same files can give another checksum than the one on record, in two ways.
import { checksumOf } from './collection';
import type { SocialDataset } from './dataset';

/** What browsers and file managers add to the name of a copy. */
const COPY = /(\s*\(\d+\)|[ -]+copy( \d+)?|[ -]\d+)$/i;

/** A table with no domain column is one domain, named after its file. So "diary (1).csv" is not "diary.csv". */
function renamings(dataset: SocialDataset, recordedName: string): SocialDataset['domains'][] {
  const own = dataset.domains.map(({ name }) => name);
  const recordedNames = recordedName.split(' + ');
  const withoutCopyMarks = [own, recordedNames].map((all) => all.map((name) => name.replace(COPY, '')));
  return [own, recordedNames, ...withoutCopyMarks].map((names) =>
    dataset.domains.map((domain, i) => ({ ...domain, name: names[i] })),
  );
}

/** Format 1 did not mark hard similarity's extension, and took no ratings from that test's folder. */
function earlierTests({ tests }: SocialDataset): SocialDataset['tests'][] {
  const { extension: _, ...unmarked } = tests;
  const { ratings: __, ...unrated } = unmarked;
  return tests.similarity.length > 0 ? [tests, unmarked, unrated] : [tests];
}

/** The dataset that an experiment recorded, if this one has the same rows. */
export function asRecorded(
  dataset: SocialDataset,
  recorded: { name: string; checksum: string },
): SocialDataset | undefined {
  const domainLists = new Map(
    renamings(dataset, recorded.name).map((list) => [list.map(({ name }) => name).join(), list]),
  );
  const forms = [...domainLists.values()].flatMap((domains) =>
    earlierTests(dataset).map((tests) => ({ ...dataset, domains, tests })),
  );
  const found = forms.find((form) => checksumOf(form) === recorded.checksum);
  return found && { ...found, name: recorded.name, checksum: recorded.checksum };
}
