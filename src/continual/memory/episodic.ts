// Episodic memory replay: each batch is joined by as many stored examples, all from one past task.
import { concatIds, range, type Ids } from '../../core/arrays';
import type { Term } from '../../core/learner';
import type { Settings, ValuesOf } from '../../core/settings';
import type { Work } from '../../core/work';
import { LIFELONG_EVENTS } from '../citations';
import { defineMethod, type Context, type Method } from '../method';
import { admitAtRandom, bufferSettings, type Buffer } from './buffer';
import { admitRepresentatives, representativeSettings } from './representatives';

interface Episodes {
  buffer: Buffer;
  /** With alignment: each stored example's vectors at the end of the last task. */
  anchors?: Float32Array[][];
}

const alignmentSettings = {
  alignment: {
    label: 'Alignment',
    help: "How firmly a replayed event's vectors are held where the last task left them.",
    default: 1,
    min: 0,
    max: 1e6,
    stops: [0, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 10, 20, 30, 50, 100],
  },
} satisfies Settings;

function withReplay([batch, ...others]: Term[], { kept, random, settings }: Context<Settings, Episodes>): Term[] {
  const tasks = [...kept.buffer.keys()].filter((task) => kept.buffer[task].length > 0);
  if (tasks.length === 0) return [batch, ...others];
  const task = random('replayed task').pick(tasks);
  const places = random('replay batch').sample(range(kept.buffer[task].length), batch.ids.length);
  const ids = places.map((place) => kept.buffer[task][place]);
  const joined = [{ ...batch, ids: concatIds([batch.ids, ids]) }, ...others];
  const anchors = kept.anchors?.[task];
  const { alignment: weight } = settings as ValuesOf<typeof alignmentSettings>;
  // L_EA = ‖aligned vector now − aligned vector at the end of the previous task‖²
  return anchors
    ? [...joined, { ids, target: { anchors: Array.from(places, (place) => anchors[place]) }, weight }]
    : joined;
}

interface Variant<S extends Settings> extends Pick<Method<S>, 'name' | 'title' | 'summary' | 'settings' | 'needs'> {
  admit(at: Context<S, Buffer | undefined>): Work<Buffer>;
}

function episodic<S extends typeof bufferSettings>({ admit, ...about }: Variant<S>): Method {
  return defineMethod<S, Episodes>({
    ...about,
    kind: 'memory',
    citation: LIFELONG_EVENTS,
    async *consolidate(at) {
      const buffer = yield* admit({ ...at, kept: at.kept?.buffer });
      if (about.needs !== 'anchors' || !at.learner.anchors) return { buffer };
      const anchors: Float32Array[][] = [];
      for (const ids of buffer) anchors.push(yield* at.learner.anchors(at.weights, ids));
      return { buffer, anchors };
    },
    terms: withReplay,
    stored: ({ buffer }): Ids => concatIds(buffer),
    cost: ({ buffer }, past) => ({ extraGradients: Math.min(1, Number(buffer), past), extraPasses: 1 }),
  });
}

async function* atRandom(at: Parameters<typeof admitAtRandom>[0]): Work<Buffer> {
  yield;
  return admitAtRandom(at);
}

export default [
  episodic({
    name: 'emr',
    title: 'Episodic replay',
    summary: 'EMR: each batch is joined by as many events from the random memory of one past task.',
    settings: bufferSettings,
    admit: atRandom,
  }),
  episodic({
    name: 'a-emr',
    title: 'Aligned replay',
    summary: "A-EMR: episodic replay that also holds replayed events' vectors near where the last task left them.",
    settings: { ...bufferSettings, ...alignmentSettings },
    needs: 'anchors',
    admit: atRandom,
  }),
  episodic({
    name: 'dr-emr',
    title: 'DR-EMR',
    summary: "Aligned replay whose memory is each task's representative events, found by CURE or k-means.",
    settings: { ...representativeSettings, ...alignmentSettings },
    needs: 'anchors',
    admit: admitRepresentatives,
  }),
  episodic({
    name: 'r-emr',
    title: 'Representative replay',
    summary: 'DR-EMR without its alignment, and so the form of it that runs on a graph.',
    settings: representativeSettings,
    admit: admitRepresentatives,
  }),
];
