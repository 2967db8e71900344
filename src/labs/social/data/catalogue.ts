import type { CatalogueGroup } from '../../../datasets/catalogue-entry';
import { files } from './files';

const domains: CatalogueGroup['entries'] = {
  event2mind: {
    title: 'Event2Mind',
    about: "Everyday events with their intents and reactions. ATOMIC's come from it.",
    files: files.event2mind,
    terms: 'None are stated for the data. Its repository is under the MIT licence.',
    citations: ['Rashkin et al. (2018), Event2Mind: Commonsense Inference on Events, Intents, and Reactions'],
    labelledBy: 'Crowd workers.',
    caution: 'Some rows are about sex, violence or suicide.',
  },
  conceptnet: {
    title: 'ConceptNet',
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
    about: "A small fourth domain, which is not among the paper's.",
    files: files.glucose,
    terms: 'CC BY-NC 4.0.',
    citations: ['Mostafazadeh et al. (2020), GLUCOSE: GeneraLized and COntextualized Story Explanations'],
    labelledBy: 'Trained crowd workers.',
  },
};

const extras: CatalogueGroup['entries'] = {
  quora: {
    title: 'Quora question pairs',
    about: 'A slice of the duplicate questions, to pre-train on.',
    files: files.quora,
    terms: 'None are stated for this copy.',
    citations: ['Iyer, Dandekar and Csernai (2017), First Quora Dataset Release: Question Pairs'],
    labelledBy: 'Quora.',
    caution: 'Some questions are about sex.',
  },
  mrpc: {
    title: 'Microsoft Research Paraphrase Corpus',
    about: 'Paraphrases from the news, to pre-train on.',
    files: files.mrpc,
    terms: 'Not for commercial use: the Microsoft Research Shared Source License Agreement.',
    citations: ['Dolan and Brockett (2005), Automatically Constructing a Corpus of Sentential Paraphrases'],
    labelledBy: 'Human judges.',
  },
  'hard-similarity': {
    title: 'Hard similarity',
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
    about: 'A test: whether two tweets say the same.',
    files: files.twitter,
    terms: "CC BY-NC-SA 3.0, within Twitter's terms and developer policy.",
    citations: ['Lan et al. (2017), A Continuously Growing Dataset of Sentential Paraphrases'],
    labelledBy: 'Six Mechanical Turk workers for each pair.',
    caution: 'Real tweets, with named people, swearing and violent news.',
  },
  socialiqa: {
    title: 'SocialIQA',
    about: 'A test: questions about social situations, with three answers each.',
    files: files.socialiqa,
    terms: 'None are stated in the archive. Others report CC BY 4.0.',
    citations: ['Sap et al. (2019), Social IQa: Commonsense Reasoning about Social Interactions'],
    labelledBy: 'Crowd workers.',
    caution: 'Some rows are about sex or violence.',
  },
};

export const THREE_DOMAINS = {
  title: 'The three domains',
  about: 'Event2Mind, ConceptNet and StoryCommonsense together. The one to start with.',
  names: ['event2mind', 'conceptnet', 'storycommonsense'],
};

export const socialCatalogue: CatalogueGroup[] = [
  { title: 'Social events', entries: domains, adding: 'optional', bundle: THREE_DOMAINS },
  { title: 'Paraphrases and test sets', entries: extras, adding: 'required' },
];
