// What a report should cite: its data, its labs' papers and its methods.
import { catalogue } from '../../experiment/catalogue';
import type { DataReference } from '../../experiment/experiment';
import type { Lab } from '../../experiment/lab';
import { methods } from '../../methods';
import type { Bibliography } from './bibliography';
import type { ListItem } from './blocks';
import type { Comparison } from './comparisons';

function dataCredits({ name, paths = [] }: DataReference, bibliography: Bibliography): ListItem[] {
  const entries = paths.filter((path) => Object.hasOwn(catalogue(), path)).map((path) => catalogue()[path]);
  const credits = entries.map(({ title, citations }) => ({
    text: `Data, ${title}: ${citations.join('; ')}`,
    keys: citations.flatMap((citation) => bibliography.citeCatalogued(citation)),
  }));
  const isAllKnown = entries.length > 0 && entries.length === paths.length;
  return isAllKnown ? credits : [...credits, { text: `Data, ${name}: read from files, with no citation on record` }];
}

/** A lab gives only the start of its paper's title. The methods from that paper have the whole citation. */
function labCredits({ title, studies }: Lab, bibliography: Bibliography): ListItem[] {
  if (!studies?.paper) return [];
  const builtIn = methods.all.filter(({ digest }) => !digest).map(({ citation }) => citation);
  const citation = builtIn.find((text) => text.includes(`"${studies.paper}`)) ?? `"${studies.paper}"`;
  return [{ text: `Lab, ${title}: ${citation}`, keys: bibliography.cite(citation) }];
}

export function creditsOf(comparisons: Comparison[], bibliography: Bibliography): ListItem[] {
  const folders = comparisons.flatMap((comparison) => comparison.folders);
  const used = comparisons.flatMap(({ rows }) => rows.flatMap(({ strategy }) => strategy.methods));
  const credits = [
    ...folders.flatMap(({ experiment: { data } }) => (data ? dataCredits(data, bibliography) : [])),
    ...comparisons.flatMap(({ lab }) => labCredits(lab, bibliography)),
    ...used.map(({ title, citation }) => ({
      text: `Method, ${title}: ${citation.trim() || 'no citation'}`,
      keys: bibliography.cite(citation),
    })),
  ];
  return [...new Map(credits.map((credit) => [credit.text, credit])).values()];
}
