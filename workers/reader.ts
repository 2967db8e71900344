import { expose } from 'comlink';
import { fetchFiles, recognise } from '../src/data/catalogue/fetch';
import { preview } from '../src/data/read/preview';
import { profileOf } from '../src/experiment/profile';

const reader = { preview, fetchFiles, recognise, profileOf };
export type Reader = typeof reader;

expose(reader);
