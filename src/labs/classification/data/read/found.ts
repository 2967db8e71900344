import type { PARTS } from '../../../../core/learner';
import type { Provenance } from '../../../../datasets/dataset';
import type { Source } from '../../../../io/sources';
import type { Labelled } from '../dataset';

/** What one of the formats made of some files. */
export interface Found extends Labelled, Partial<Omit<Provenance, 'name' | 'checksum'>> {
  name: string;
  used: Source[];
}

export type Part = (typeof PARTS)[number];

/** The part that the name of a file or a folder says that it holds. */
export function partNamed(name: string): Part {
  const words = name.toLowerCase().split(/[^a-z\d]+|(?<=[a-z]{3})(?=\d)/);
  if (words.some((word) => /^(test|testing|t10k)$/.test(word))) return 'test';
  return words.some((word) => /^(val|valid|validation|dev)$/.test(word)) ? 'valid' : 'train';
}
