// What the model is asked, after "Three types of incremental learning" (van de Ven, Tuytelaars and Tolias, 2022).
import { mean } from '../../../core/arrays';
import { InputError, quoted } from '../../../core/errors';
import type { Settings, ValuesOf } from '../../../core/settings';
import type { Labelled } from './dataset';
import type { Stream } from './stream';

export const scenarioSettings = {
  scenario: {
    label: 'Scenario',
    help: 'Task: the model is told the task. Domain: all tasks share their answers. Class: it picks among all classes.',
    default: 'class',
    choices: { task: 'Task', domain: 'Domain', class: 'Class' },
  },
} satisfies Settings;

export type Scenario = ValuesOf<typeof scenarioSettings>['scenario'];

export interface Answers {
  /** For each head, what each of its outputs stands for. */
  names: string[][];
  /** For each task, the output of each of its labels. */
  outputs: Map<number, number>[];
  /** The output that is right for an example, within its head. */
  outputOf(id: number): number;
  chance: number;
  notices: string[];
}

const MOST_OUTPUTS = 10_000;

/**
 * With `isTransformed`, a class under another permutation or rotation is a new class, as is usual in the field.
 * The tasks after the first `own` came by updates, and change no earlier task's outputs.
 */
export function answersFor(
  scenario: Scenario,
  data: Labelled,
  stream: Stream,
  isTransformed: boolean,
  own = stream.tasks.length,
): Answers {
  const { tasks } = stream;
  const met = tasks.slice(0, own).flatMap(({ classes }) => classes);
  const distinct = [...new Set(tasks.flatMap(({ classes }) => classes))];
  // Where a class recurs, it has one output in every task, and not that of its place in each.
  const isByClass = scenario === 'class' || (scenario === 'domain' && new Set(met).size < met.length);
  const areNew = scenario === 'class' && isTransformed;
  const firstPlace = (label: number): number =>
    tasks.map(({ classes }) => classes.indexOf(label)).find((place) => place >= 0) as number;
  const outputs = tasks.map(({ classes }, task) => {
    const outputAt = (label: number, place: number): number =>
      areNew
        ? task * classes.length + place
        : isByClass
          ? distinct.indexOf(label)
          : scenario === 'task'
            ? place
            : firstPlace(label);
    return new Map(classes.map((label, place) => [label, outputAt(label, place)]));
  });

  const meanings: Set<string>[][] = [];
  outputs.forEach((own, task) => {
    const head = (meanings[scenario === 'task' ? task : 0] ??= []);
    for (const [label, output] of own)
      (head[output] ??= new Set()).add(data.classes[label] + (areNew ? ` (${task + 1})` : ''));
  });
  const names = meanings.map((head) => head.map((classes) => [...classes].join('/')));
  if (names.every(({ length }) => length < 2))
    throw new InputError(
      `Each task has one class, so scenario=${scenario} has nothing to ask. Lower tasks, or set scenario to class.`,
    );
  if (names.flat().length > MOST_OUTPUTS)
    throw new InputError(
      `The model would have over ${MOST_OUTPUTS.toLocaleString('en')} outputs. Lower tasks, or set scenario to domain.`,
    );
  const single = scenario === 'class' ? undefined : tasks.find(({ classes }) => classes.length === 1);
  return {
    names,
    outputs,
    outputOf: (id) => outputs[stream.taskOf(id)].get(data.labels[stream.rowOf(id)]) as number,
    chance: mean(names.map(({ length }) => 1 / length)),
    notices: single ? [`The task ${quoted(single.name)} has one class, so one answer is always right in it.`] : [],
  };
}
