import { zipSync } from 'fflate';
import { expect } from 'vitest';
import { datasetFrom } from '../../src/datasets/read';
import { unpack } from '../../src/io/archives';
import { timeInWords } from '../../src/labs/graph/data/graph';
import graph from '../../src/labs/graph/reader';

export const given = (files) => Object.entries(files).map(([path, contents]) => ({ path, blob: new Blob([contents]) }));

export const readGraph = async (files, options = {}) => datasetFrom({ graph }, await unpack(files), { options });
export const read = (files, options) => readGraph(given(files), options);

export const zipped = (files, level = 6) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, contents]) => [name, Buffer.from(contents)])), {
    level,
  });

/** The message of the refusal that some reading ends in. */
export async function refusal(reading) {
  const error = await reading.catch((thrown) => thrown);
  expect(error.name).toBe('InputError');
  return error.message;
}

export const eventsOf = ({ subjects, relations, objects, times, entityNames, relationNames, clock }) =>
  [...times].map((time, i) => [
    entityNames[subjects[i]],
    relationNames[relations[i]],
    entityNames[objects[i]],
    timeInWords(time, clock),
  ]);

export const lines = (rows, separator = '\t', end = '\n') => rows.map((row) => row.join(separator) + end).join('');

export const countsOf = ({ times, entityNames, relationNames }) =>
  [times, entityNames, relationNames].map(({ length }) => length);

/** The question that some reading ends in. */
export async function question(reading) {
  const error = await reading.catch((thrown) => thrown);
  expect(error.choices?.length, error.message).toBeGreaterThan(0);
  return error;
}
