import { valuesFor, type SettingValues } from '../../core/settings';
import type { Work } from '../../core/work';
import type { Problem, Workspace } from '../../experiment/lab';
import { frozenModel } from '../../pretrained/frozen';
import type { Labelled, LabelledDataset } from './data/dataset';
import { answersFor, scenarioSettings, type Answers } from './data/scenario';
import { simulate } from './data/simulated';
import { buildStream, streamSettings, type Stream } from './data/stream';
import { encodeTexts } from './data/texts';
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
}

export async function* createClassProblem(
  dataset: LabelledDataset | undefined,
  settings: SettingValues,
  seed: number,
  { host, memo }: Workspace,
): Work<ClassProblem> {
  const [data, cut] = [dataset ?? simulate(settings), valuesFor(streamSettings, settings)];
  const stream = buildStream(data, cut, seed);
  const answers = answersFor(valuesFor(scenarioSettings, settings).scenario, data, stream, cut.stream !== 'split');

  const [given, bert] = [data.inputs, valuesFor({ frozenModel }, settings).frozenModel];
  const inputs =
    given.form === 'texts'
      ? yield* memo.get('texts', [dataset?.checksum, bert], () => encodeTexts(given.texts, bert, host))
      : given;
  const scaled = dataset && inputs.form === 'numbers' ? standardised(inputs, stream) : undefined;
  const vectors = vectorsFor(scaled ?? inputs, stream, cut, seed);

  const headSizes = answers.names.map(({ length }) => length);
  const model = perceptron(vectors.width, headSizes, valuesFor(perceptronSettings, settings));
  return {
    stream: { ...stream, chance: answers.chance, notices: [...stream.notices, ...answers.notices] },
    learner: classLearner(model, { vectors, taskOf: stream.taskOf, outputOf: answers.outputOf }),
    scaling: scaled?.scaling,
    ...{ data, isSimulated: !dataset, isPermuted: cut.stream === 'permuted', vectors, answers },
  };
}
