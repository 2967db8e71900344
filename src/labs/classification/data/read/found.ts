import type { Provenance } from '../../../../datasets/dataset';
import type { Source } from '../../../../io/sources';
import type { Labelled } from '../dataset';

/** What one of the formats made of some files. */
export interface Found extends Labelled, Partial<Omit<Provenance, 'name' | 'checksum'>> {
  name: string;
  used: Source[];
}

/** Whether the name of a file or a folder says that it is for testing. */
export const namesTests = (name: string): boolean => /(^|[^a-z])(test|testing|t10k)([^a-z]|$)/i.test(name);
