import type { CatalogueEntry, CatalogueGroup } from '../../../datasets/catalogue-entry';
import { files } from './files';
import { LACKS_CAMEO } from './graph';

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

const rebuilt = {
  ...icews,
  citations: [
    ...icews.citations,
    'Mirtaheri, Rostami and Galstyan (2023), History Repeats: Overcoming Catastrophic Forgetting For Event-Centric Temporal Knowledge Graph Completion',
  ],
};

const rawYear = (year: 2015 | 2016 | 2017): CatalogueEntry => ({
  ...icews,
  title: `ICEWS ${year}`,
  about: `Every event of ${year}, ${year === 2017 ? 'with no column of CAMEO codes' : 'in 20 columns'}.`,
  files: files[`icews${year}`],
});

const graphs: CatalogueGroup['entries'] = {
  icews14: {
    ...icews,
    title: 'ICEWS14',
    about: 'Political events of 2014. The one to start with.',
    files: files.icews14,
    citations: icewsForForecasting,
    calendar: { timeUnit: 'hour', startDate: '2014-01-01' },
  },
  'icews14-regcn': {
    ...icews,
    title: 'ICEWS14 for forecasting',
    about: 'The same year, in the three periods that published forecasts are scored on.',
    files: files.icews14Regcn,
    citations: [
      ...icewsForForecasting.slice(0, 2),
      'Li et al. (2021), Temporal Knowledge Graph Reasoning Based on Evolutional Representation Learning',
      'Gastinger et al. (2023), Comparing Apples and Oranges? On the Evaluation of Methods for Temporal Knowledge Graph Forecasting',
    ],
    calendar: { timeUnit: 'hour', startDate: '2014-01-01' },
  },
  icews18: {
    ...icews,
    title: 'ICEWS18',
    about: "January to October 2018, as dense as the paper's ICEWS-M.",
    files: files.icews18,
    citations: [...icews.citations, gdelt.citations[1]],
    calendar: { timeUnit: 'hour', startDate: '2018-01-01' },
  },
  'icews05-15': {
    ...icews,
    title: 'ICEWS05-15',
    about: 'Eleven years, for many tasks.',
    files: files.icews0515,
    citations: icewsForForecasting,
    calendar: { timeUnit: 'hour', startDate: '2005-01-01' },
  },
  gdelt: {
    ...gdelt,
    title: 'GDELT',
    about: 'January 2018, in steps of 15 minutes.',
    files: [...files.gdeltDays, ...files.gdeltRest],
  },
  'gdelt-3-days': { ...gdelt, title: 'GDELT, three days', about: '25 to 27 January 2018.', files: files.gdeltDays },
};

const raw: CatalogueGroup['entries'] = {
  'icews-m': {
    ...rebuilt,
    title: 'ICEWS-M',
    about: "The paper's 13 months from January 2015, rebuilt from two raw years.",
    files: [...files.icews2015, ...files.icews2016],
    options: { from: '2015-01-01', to: '2016-01-31' },
  },
  'icews-2m': {
    ...rebuilt,
    title: 'ICEWS-2M',
    about: "The paper's 26 months from January 2015, rebuilt from three raw years.",
    files: [...files.icews2015, ...files.icews2016, ...files.icews2017],
    options: { from: '2015-01-01', to: '2017-02-28' },
  },
  'icews-2015': rawYear(2015),
  'icews-2016': rawYear(2016),
  'icews-2017': rawYear(2017),
  cameo: {
    title: 'CAMEO event codes',
    about: "The names of the codes in GDELT's raw files. It goes together with those.",
    files: files.cameo,
    terms: 'None are stated for the list.',
    citations: ['Schrodt (2012), CAMEO: Conflict and Mediation Event Observations Event and Actor Codebook'],
    labelledBy: "The codebook's authors.",
    companion: { notice: LACKS_CAMEO, label: 'Download the CAMEO list' },
  },
};

export const graphCatalogue: CatalogueGroup[] = [
  { title: 'Temporal graphs', entries: graphs },
  { title: 'Raw event records', entries: raw, isPreviewed: true },
];
