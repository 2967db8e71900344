import { readGraph } from '../../src/data/read';
import { timeInWords } from '../../src/data/graph';

export const read = (files) =>
  readGraph(Object.entries(files).map(([path, contents]) => ({ path, blob: new Blob([contents]) })));

export const eventsOf = ({ subjects, relations, objects, times, entityNames, relationNames, clock }) =>
  [...times].map((time, i) => [
    entityNames[subjects[i]],
    relationNames[relations[i]],
    entityNames[objects[i]],
    timeInWords(time, clock),
  ]);

export const lines = (rows, separator = '\t', end = '\n') => rows.map((row) => row.join(separator) + end).join('');
