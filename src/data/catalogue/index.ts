// The public datasets. The lab holds none of their data, only where to get it.
import { sum } from '../../core/arrays';
import { InputError, quoted } from '../../core/errors';
import { bytesInWords } from '../../core/text';
import type { Dataset } from '../dataset';
import { bareHeading } from '../read/headings';
import type { ReadOptions } from '../read/options';
import { stepOn, type Calendar } from '../windows';
import { files, type RemoteFile } from './files';

export const SHELVES = {
  graphs: 'Temporal graphs',
  raw: 'Raw event records',
  domains: 'Social events',
  extras: 'Paraphrases and test sets',
};

export interface Entry {
  title: string;
  shelf: keyof typeof SHELVES;
  about: string;
  files: RemoteFile[];
  terms: string;
  citations: string[];
  labelledBy: string;
  caution?: string;
  calendar?: Calendar;
  options?: ReadOptions;
}

const icews = {
  terms: 'For research and teaching only. © Lockheed Martin Corporation and BBN-Raytheon.',
  citations: ['Boschee et al. (2015), ICEWS Coded Event Data, doi:10.7910/DVN/28075'],
  labelledBy: 'Coded from news stories by machine.',
};
const gdelt = {
  terms: 'Free for any use, with a citation of the GDELT Project and a link to www.gdeltproject.org.',
  citations: [
    'Leetaru and Schrodt (2013), GDELT: Global Data on Events, Location and Tone, 1979-2012',
    'Jin et al. (2020), Recurrent Event Network: Autoregressive Structure Inference over Temporal Knowledge Graphs',
  ],
  labelledBy: icews.labelledBy,
  calendar: { timeUnit: '15min', startDate: '2018-01-01' } as const,
};
const icewsForForecasting = [
  ...icews.citations,
  'García-Durán, Dumančić and Niepert (2018), Learning Sequence Encoders for Temporal Knowledge Graph Completion',
  'Han et al. (2021), Explainable Subgraph Reasoning for Forecasting on Temporal Knowledge Graphs',
];
const HISTORY_REPEATS =
  'Mirtaheri, Rostami and Galstyan (2023), History Repeats: Overcoming Catastrophic Forgetting For Event-Centric Temporal Knowledge Graph Completion';

const rawYear = (year: 2015 | 2016 | 2017): Entry => ({
  ...icews,
  title: `ICEWS ${year}`,
  shelf: 'raw',
  about: `Every event of ${year}, ${year === 2017 ? 'with no column of CAMEO codes' : 'in 20 columns'}.`,
  files: files[`icews${year}`],
});

export const catalogue: Record<string, Entry> = {
  icews14: {
    ...icews,
    title: 'ICEWS14',
    shelf: 'graphs',
    about: 'Political events of 2014. The one to start with.',
    files: files.icews14,
    citations: icewsForForecasting,
    calendar: { timeUnit: 'hour', startDate: '2014-01-01' },
  },
  icews18: {
    ...icews,
    title: 'ICEWS18',
    shelf: 'graphs',
    about: "January to October 2018, as dense as the paper's ICEWS-M.",
    files: files.icews18,
    citations: [...icews.citations, gdelt.citations[1]],
    calendar: { timeUnit: 'hour', startDate: '2018-01-01' },
  },
  'icews05-15': {
    ...icews,
    title: 'ICEWS05-15',
    shelf: 'graphs',
    about: 'Eleven years, for many tasks.',
    files: files.icews0515,
    citations: icewsForForecasting,
    calendar: { timeUnit: 'hour', startDate: '2005-01-01' },
  },
  gdelt: {
    ...gdelt,
    title: 'GDELT',
    shelf: 'graphs',
    about: 'January 2018, in steps of 15 minutes.',
    files: [...files.gdeltDays, ...files.gdeltRest],
  },
  'gdelt-3-days': {
    ...gdelt,
    title: 'GDELT, three days',
    shelf: 'graphs',
    about: '25 to 27 January 2018.',
    files: files.gdeltDays,
  },
  'icews-m': {
    ...icews,
    title: 'ICEWS-M',
    shelf: 'raw',
    about: "The paper's 13 months from January 2015, rebuilt from two raw years.",
    files: [...files.icews2015, ...files.icews2016],
    citations: [...icews.citations, HISTORY_REPEATS],
    options: { from: '2015-01-01', to: '2016-01-31' },
  },
  'icews-2m': {
    ...icews,
    title: 'ICEWS-2M',
    shelf: 'raw',
    about: "The paper's 26 months from January 2015, rebuilt from three raw years.",
    files: [...files.icews2015, ...files.icews2016, ...files.icews2017],
    citations: [...icews.citations, HISTORY_REPEATS],
    options: { from: '2015-01-01', to: '2017-02-28' },
  },
  'icews-2015': rawYear(2015),
  'icews-2016': rawYear(2016),
  'icews-2017': rawYear(2017),
  cameo: {
    title: 'CAMEO event codes',
    shelf: 'raw',
    about: "The names of the codes in GDELT's raw files. It goes together with those.",
    files: files.cameo,
    terms: 'None are stated for the list.',
    citations: ['Schrodt (2012), CAMEO: Conflict and Mediation Event Observations Event and Actor Codebook'],
    labelledBy: "The codebook's authors.",
  },
  event2mind: {
    title: 'Event2Mind',
    shelf: 'domains',
    about: "Everyday events with their intents and reactions. ATOMIC's come from it.",
    files: files.event2mind,
    terms: 'None are stated for the data. Its repository is under the MIT licence.',
    citations: ['Rashkin et al. (2018), Event2Mind: Commonsense Inference on Events, Intents, and Reactions'],
    labelledBy: 'Crowd workers.',
    caution: 'Some rows are about sex, violence or suicide.',
  },
  conceptnet: {
    title: 'ConceptNet',
    shelf: 'domains',
    about: 'Goals and consequences, as short phrases.',
    files: files.conceptnet,
    terms: 'CC BY-SA 4.0.',
    citations: [
      'Speer, Chin and Havasi (2017), ConceptNet 5.5',
      'Li et al. (2016), Commonsense Knowledge Base Completion',
    ],
    labelledBy: 'Volunteers of Open Mind Common Sense.',
    caution: 'Some rows are explicit or abusive.',
  },
  storycommonsense: {
    title: 'StoryCommonsense',
    shelf: 'domains',
    about: 'Sentences of short stories, each with a need and an emotion (the HAIL edition).',
    files: files.storycommonsense,
    terms: 'None are stated for the data. The repository of this edition is under the MIT licence.',
    citations: [
      'Rashkin et al. (2018), Modeling Naive Psychology of Characters in Simple Commonsense Stories',
      'Xie et al. (2022), COMMA: Modeling Relationship among Motivations, Emotions and Actions in Language-based Human Activities',
    ],
    labelledBy: 'Mechanical Turk workers. Xie et al. kept one label of each kind.',
  },
  glucose: {
    title: 'GLUCOSE',
    shelf: 'domains',
    about: "A small fourth domain, which is not among the paper's.",
    files: files.glucose,
    terms: 'CC BY-NC 4.0.',
    citations: ['Mostafazadeh et al. (2020), GLUCOSE: GeneraLized and COntextualized Story Explanations'],
    labelledBy: 'Trained crowd workers.',
  },
  quora: {
    title: 'Quora question pairs',
    shelf: 'extras',
    about: 'A slice of the duplicate questions, to pre-train on.',
    files: files.quora,
    terms: 'None are stated for this copy.',
    citations: ['Iyer, Dandekar and Csernai (2017), First Quora Dataset Release: Question Pairs'],
    labelledBy: 'Quora.',
    caution: 'Some questions are about sex.',
  },
  mrpc: {
    title: 'Microsoft Research Paraphrase Corpus',
    shelf: 'extras',
    about: 'Paraphrases from the news, to pre-train on.',
    files: files.mrpc,
    terms: 'Not for commercial use: the Microsoft Research Shared Source License Agreement.',
    citations: ['Dolan and Brockett (2005), Automatically Constructing a Corpus of Sentential Paraphrases'],
    labelledBy: 'Human judges.',
  },
  'hard-similarity': {
    title: 'Hard similarity',
    shelf: 'extras',
    about: 'A test: events that share their words against events that share their meaning.',
    files: files.hardSimilarity,
    terms: 'The first set is in a repository under Apache-2.0. None are stated for its extension.',
    citations: [
      'Weber, Balasubramanian and Chambers (2018), Event Representations with Tensor-based Compositions',
      'Ding et al. (2019), Event Representation Learning Enhanced with External Commonsense Knowledge',
    ],
    labelledBy: "The authors' annotators.",
  },
  transitive: {
    title: 'Transitive similarity',
    shelf: 'extras',
    about: "A test that is not among the paper's: pairs of events, rated for likeness.",
    files: files.transitive,
    terms: 'None are stated for this copy.',
    citations: [
      'Kartsaklis and Sadrzadeh (2014), A Study of Entanglement in a Categorical Framework of Natural Language',
    ],
    labelledBy: 'Human raters, averaged.',
  },
  'twitter-url': {
    title: 'Twitter URL corpus',
    shelf: 'extras',
    about: 'A test: whether two tweets say the same.',
    files: files.twitter,
    terms: "CC BY-NC-SA 3.0, within Twitter's terms and developer policy.",
    citations: ['Lan et al. (2017), A Continuously Growing Dataset of Sentential Paraphrases'],
    labelledBy: 'Six Mechanical Turk workers for each pair.',
    caution: 'Real tweets, with named people, swearing and violent news.',
  },
  socialiqa: {
    title: 'SocialIQA',
    shelf: 'extras',
    about: 'A test: questions about social situations, with three answers each.',
    files: files.socialiqa,
    terms: 'None are stated in the archive. Others report CC BY 4.0.',
    citations: ['Sap et al. (2019), Social IQa: Commonsense Reasoning about Social Interactions'],
    labelledBy: 'Crowd workers.',
    caution: 'Some rows are about sex or violence.',
  },
};

/** The catalogue's name for what was typed, if it has one. */
export function catalogueName(typed: string): string | undefined {
  return Object.keys(catalogue).find((name) => name === typed.toLowerCase());
}

export function filesOf(names: string[]): RemoteFile[] {
  return [...new Set(names.flatMap((name) => catalogue[name].files))];
}

/** Refuses a column that one of the entries' files is known to lack, before the long download of them all. */
export function checkColumns(names: string[], columns: ReadOptions['columns'] = {}): void {
  const chosen = Object.values(columns).map(bareHeading);
  for (const { path, lacks } of filesOf(names)) {
    const lacking = lacks?.find((heading) => chosen.includes(bareHeading(heading)));
    if (lacking)
      throw new InputError(
        `${path} has no column ${quoted(lacking)}. Choose another column, or data without that file.`,
      );
  }
}

/** Every file whose size is not on record is known to be at least this large. */
const UNRECORDED_BYTES = 4 * 2 ** 20;

export const expectedBytes = ({ bytes }: RemoteFile): number => bytes ?? UNRECORDED_BYTES;

export function sizeInWords(remote: RemoteFile[]): string {
  const size = bytesInWords(sum(remote.map(expectedBytes)));
  return remote.every((file) => file.bytes) ? size : `over ${size}`;
}

/** An entry that is read by itself brings its own range, and can take a range of dates for its step numbers. */
export function optionsFor(names: string[], chosen: ReadOptions): ReadOptions {
  if (names.length !== 1) return chosen;
  const { options, calendar } = catalogue[names[0]];
  const inSteps = (edge: 'from' | 'to', daysOn: number): ReadOptions => {
    const step = calendar && stepOn(chosen[edge] ?? '', daysOn, calendar);
    return step === undefined ? {} : { [edge]: String(step - daysOn) };
  };
  return { ...options, ...chosen, ...inSteps('from', 0), ...inSteps('to', 1) };
}

/** A dataset that came from these entries and nothing else, with what the catalogue knows of it. */
export function catalogued(dataset: Dataset, names: string[]): Dataset {
  const entries = names.filter((name) => name !== 'cameo').map((name) => catalogue[name]);
  const isGraph = dataset.kind === 'temporal-graph';
  return {
    ...dataset,
    catalogue: names,
    ...(isGraph && { name: entries.map(({ title }) => title).join(' + '), calendar: entries[0].calendar }),
  };
}
