import { englishDataset, englishRecommendedTransformers, RegExpMatcher } from 'obscenity';
import { ensure } from '../../../core/arrays';
import { wordsOf } from './words';

/** Sex, violence and abuse in polite words, which a list of obscenities leaves out. A * is any ending. */
const TOPICS = `
  sexual* sexy erotic* aroused arousal erection* horny lust lustful naked nude* nudity condom* intercourse copulat*
  fornicat* seduc* prostitut* brothel* stripper* molest* pedophil* paedophil* pervert* grope* groping fondl* virgin
  virginity genital* nipple* breasts testicle* sperm* kinky fetish* venereal std stds herpes syphilis
  kill kills killed killing killer* murder* homicid* suicid* massacre* slaughter* stab stabs stabbed stabbing
  strangl* behead* decapitat* dismember* mutilat* tortur* lynch* genocide* assassin* gunshot* corpse* overdos*
  kidnap* assault* abuse* abusing abusive terroris* nazi* racis* slave* bloodbath*`;

const PHRASES =
  /\b((make|makes|made|making) love|(sleep|sleeps|slept|sleeping) with|(get|gets|got|getting) laid|(shoot|shoots|shot|shooting|hang|hangs|hanged|beat|beats|choke|chokes) (person ?[xyz]|some(one|body)|him|her|\w+self)|to death|own life)\b/;

/** Returns a test of whether a text is unfit to show in class. It goes by words, so it makes errors both ways. */
export function contentFilter(): (text: string) => boolean {
  const obscene = new RegExpMatcher({ ...englishDataset.build(), ...englishRecommendedTransformers });
  const topic = new RegExp(`^(${TOPICS.trim().replaceAll('*', '.*').split(/\s+/).join('|')})$`);
  const verdicts = new Map<string, boolean>();
  return (text) => {
    const words = wordsOf(text);
    const isBad = (word: string): boolean => ensure(verdicts, word, () => topic.test(word) || obscene.hasMatch(word));
    return words.some(isBad) || PHRASES.test(words.join(' '));
  };
}
