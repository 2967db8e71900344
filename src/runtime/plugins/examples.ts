// Keeps a plug-in's method to the examples that it may train on.
import type { Ids } from '../../core/arrays';
import { InputError } from '../../core/errors';
import type { Task } from '../../core/learner';
import type { Run } from '../../training/run';

/** A place in a list that is taken for a row number would train on test examples, or on a task that is yet to come. */
export function guardedExamples(tasks: Task[], strategy: string): Pick<Run, 'tasks' | 'checkExamples'> {
  const last = tasks.reduce((most, { train }) => train.reduce((a, b) => Math.max(a, b), most), 0);
  const firstTask = new Uint16Array(last + 1).fill(tasks.length);
  for (const [task, { train }] of [...tasks.entries()].reverse()) for (const id of train) firstTask[id] = task;
  return {
    // Other runs share the originals, which a method might sort in place.
    tasks: tasks.map((task) => ({
      ...task,
      train: task.train.slice(),
      valid: task.valid.slice(),
      test: task.test.slice(),
    })),
    checkExamples(ids: Ids, task: number) {
      const stray = ids.find((id) => !(firstTask[id] <= task));
      if (stray !== undefined)
        throw new InputError(
          `${strategy} would train on the example ${stray}, which is in no \`task.train\` so far. Its pool and terms must give examples from those lists, and not places in them.`,
        );
    },
  };
}
