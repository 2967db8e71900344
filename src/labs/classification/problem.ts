import { span } from '../../core/arrays';
import { growing } from '../../core/growth';
import type { Shapes } from '../../core/learner';
import { valuesFor, type SettingValues } from '../../core/settings';
import type { Work } from '../../core/work';
import type { Problem, Workspace } from '../../experiment/lab';
import { frozenModel } from '../../pretrained/frozen';
import type { Labelled, LabelledDataset, Numbers } from './data/dataset';
import { answersFor, scenarioSettings, type Answers } from './data/scenario';
import { simulate } from './data/simulated';
import { buildStream, streamSettings, type Stream } from './data/stream';
import { encodeTexts } from './data/texts';
import { withUpdatedRows } from './data/updates';
import { standardised, vectorsFor, type Scaling, type Vectors } from './data/vectors';
import { classLearner, type ClassLearner } from './models/learner';
import { perceptron, perceptronSettings } from './models/perceptron';

export interface ClassProblem extends Problem {
  stream: Stream & { chance: number };
  learner: ClassLearner;
  data: Labelled;
  isSimulated: boolean;
  isPermuted: boolean;
  vectors: Vectors;
  scaling?: Scaling;
  answers: Answers;
  encode(texts: string[]): Work<Numbers>;
}

/** The output layer has its heads side by side, and an update may add a head or widen them all. */
const shapesByHead = ({ shapes, classifier: { hiddenUnits, heads, outputs } }: ClassLearner): Shapes => ({
  ...shapes,
  output: [hiddenUnits[hiddenUnits.length - 1], heads, outputs],
  outputBias: [heads, outputs],
});

export async function* createClassProblem(
  dataset: LabelledDataset | undefined,
  settings: SettingValues,
  seed: number,
  { host, memo }: Workspace,
): Work<ClassProblem> {
  const [own, cut] = [dataset ?? simulate(settings), valuesFor(streamSettings, settings)];
  const [data, stream] = [withUpdatedRows(own), buildStream(own, cut, seed)];
  const ownTasks = stream.tasks.length - (dataset?.updates?.length ?? 0);
  const upTo = (tasks: number): Stream => ({ ...stream, tasks: stream.tasks.slice(0, tasks) });
  const { scenario } = valuesFor(scenarioSettings, settings);
  const answersUpTo = (tasks: number): Answers =>
    answersFor(scenario, data, upTo(tasks), cut.stream !== 'split', ownTasks);
  const answers = answersUpTo(stream.tasks.length);

  const [given, bert] = [data.inputs, valuesFor({ frozenModel }, settings).frozenModel];
  const encode = (texts: string[]): Work<Numbers> => encodeTexts(texts, bert, host);
  const inputs =
    given.form === 'texts' ? yield* memo.get('texts', [dataset?.checksum, bert], () => encode(given.texts)) : given;
  const scaled = dataset && inputs.form === 'numbers' ? standardised(inputs, upTo(ownTasks)) : undefined;
  const vectors = vectorsFor(scaled ?? inputs, stream, cut, seed);

  const stages = Array.from(span(ownTasks, stream.tasks.length + 1), (tasks) => {
    const headSizes = answersUpTo(tasks).names.map(({ length }) => length);
    const model = perceptron(vectors.width, headSizes, valuesFor(perceptronSettings, settings));
    const hasHead = (task: number): boolean => scenario !== 'task' || task < tasks;
    return classLearner(model, { vectors, taskOf: stream.taskOf, outputOf: answers.outputOf, hasHead });
  });
  return {
    stream: { ...stream, chance: answers.chance, notices: [...stream.notices, ...answers.notices] },
    learner: growing(stages, stream.tasks.length, shapesByHead),
    scaling: scaled?.scaling,
    ...{ data, isSimulated: !dataset, isPermuted: cut.stream === 'permuted', vectors, answers, encode },
  };
}
