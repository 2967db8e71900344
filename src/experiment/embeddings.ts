import type { Vector } from '../clustering/vectors';
import { PARTS, type Flat } from '../core/learner';
import { finish } from '../core/work';
import type { SocialProblem } from '../labs/social-events/problem';
import type { GraphProblem } from '../labs/temporal-graph';
import { withWeights } from './probes/with-weights';
import { toCsv, type Row } from './to-csv';

/** Nine digits give a float32 back exactly. */
function table(fields: string[], rows: Row[], vectorOf: (row: number) => Vector): string {
  return toCsv(
    [...fields, ...Array.from(vectorOf(0), (_, i) => `x${i + 1}`)],
    rows.map((row, i) => [...row, ...Array.from(vectorOf(i), (value) => Number(value.toPrecision(9)))]),
  );
}

async function ofGraph({ stream, learner }: GraphProblem, weights: Flat): Promise<string> {
  const { table: values, width } = await learner.represent(weights, new Uint32Array());
  const named = (kind: string, names: string[]): Row[] => names.map((name, id) => [kind, id, name]);
  const rows = [
    ...named('entity', stream.entityNames),
    ...named('relation', stream.relationNames),
    ...named('inverse relation', stream.relationNames),
  ];
  return table(['kind', 'id', 'name'], rows, (row) => values.subarray(row * width, (row + 1) * width));
}

async function ofSocialEvents({ stream: { tasks, examples }, learner }: SocialProblem, weights: Flat): Promise<string> {
  const rows = tasks.flatMap((task, index) =>
    PARTS.flatMap((part) => Array.from(task[part], (id) => [id, index + 1, part, task.domain, examples[id].text])),
  );
  const vectors = await finish(
    learner.vectors(
      weights,
      'combined',
      rows.map((row) => row[4] as string),
    ),
  );
  return table(['id', 'task', 'part', 'domain', 'event'], rows, (row) => vectors[row]);
}

const isSocial = (problem: GraphProblem | SocialProblem): problem is SocialProblem => 'examples' in problem.stream;

/** A graph's table of entities and relations, or each social event's h_C. */
export function embeddingsCsv(problem: GraphProblem | SocialProblem, weights: Float32Array): Promise<string> {
  return withWeights({ weights }, (flat) =>
    isSocial(problem) ? ofSocialEvents(problem, flat) : ofGraph(problem, flat),
  );
}
