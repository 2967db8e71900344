// Made-up events in the layout of ICEWS's yearly files, for the tests and the benchmarks.
import { Random } from '../src/core/random';

const HEADER =
  'Event ID,Event Date,Source Name,Source Sectors,Source Country,Event Text,CAMEO Code,Intensity,Target Name,Target Sectors,Target Country,Story ID,Sentence Number,Publisher,City,District,Province,Country,Latitude,Longitude';

export interface Year {
  year: number;
  rows: number;
  actors: number;
  /** Dataverse quotes the text of some years. */
  quoted?: boolean;
  /** The file of 2017 writes 1/31/2017. */
  monthFirst?: boolean;
}

export function* rawIcews({ year, rows, actors, quoted, monthFirst }: Year): Generator<string> {
  const random = new Random(year, 'raw ICEWS');
  const text = (value: string): string => (quoted ? `"${value.replaceAll('"', '\\"')}"` : value);
  // A few actors are in most events, as in the real files.
  const draw = (count: number): number => Math.floor(count * random.float() ** 3);
  const actor = (id: number): string[] =>
    [
      id % 100 === 99 ? `Aléx "Ace" No. ${id}` : `Ministry ${id} (Land ${id % 7})`,
      'Executive,Foreign Ministry,Government',
      `Land ${id % 7}`,
    ].map(text);
  yield `${HEADER.replaceAll(',', '\t')}\n`;
  for (let row = 0; row < rows; row++) {
    const date = new Date(Date.UTC(year, 0, 1 + Math.floor((365 * row) / rows)));
    const day = monthFirst ? `${date.getUTCMonth() + 1}/${date.getUTCDate()}/${year}` : date.toISOString().slice(0, 10);
    const [source, type] = [draw(actors), draw(Math.min(actors, 250))];
    const target = random.float() < 0.5 ? (source + type + 1) % actors : draw(actors);
    const cells = [
      ...[
        20e6 + row,
        text(day),
        ...actor(source),
        text(`Express intent to act, kind ${type}`),
        text(`0${100 + type}`),
        1.5,
      ],
      ...[
        ...actor(target),
        40e6 + row,
        2,
        text('The Daily Example'),
        text('Port Town'),
        text(''),
        text('North Province'),
      ],
      ...[text('Land 1'), 21.0245, 105.841],
    ];
    yield `${cells.join('\t')}\n`;
  }
}
