import type { Lab } from '../../experiment/lab';
import type { CsvRow } from '../../io/to-csv';
import { exampleRows, withVectors } from '../../results/tables';
import { timeInWords, type GraphDataset } from './data/graph';
import { endsAsked } from './models/scoring';
import { eventInWords, type GraphProblem } from './problem';

export const graphExports: Lab<GraphDataset, GraphProblem>['exports'] = {
  splits({ stream }) {
    const { subjects, relations, objects, times, clock } = stream;
    const rowOf = (id: number): CsvRow => {
      const time = timeInWords(times[id], clock);
      return [subjects[id], relations[id], objects[id], time, ...eventInWords(stream, id)];
    };
    return {
      fields: 'event task part subject_id relation_id object_id time subject relation object'.split(' '),
      rows: exampleRows(stream.tasks, rowOf, (ids) => ids.toSorted()),
    };
  },

  async embeddings({ stream: { entityNames, relationNames }, learner }, weights) {
    const { table, width } = await learner.represent(weights, new Uint32Array());
    const kinds = { entity: entityNames, relation: relationNames, 'inverse relation': relationNames };
    const rows = Object.entries(kinds).flatMap(([kind, names]) => names.map((name, id) => [kind, id, name]));
    return withVectors({ fields: ['kind', 'id', 'name'], rows }, (row) =>
      table.subarray(row * width, (row + 1) * width),
    );
  },

  async *ranks({ stream, learner }, weights, ids) {
    const found: Float32Array[] = [];
    for (const end of endsAsked(stream)) found.push(yield* learner.ranks(weights, ids, end));
    return { ranks: found[0], subjectRanks: found.at(1) };
  },

  modelMetadata: ({ stream }) => ({
    entities: stream.entityNames,
    relations: stream.relationNames,
    time: { clock: stream.clock, first: stream.times[0], taskLength: stream.taskLength },
  }),
};
