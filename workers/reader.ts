import { expose } from 'comlink';
import { readDataset } from '../src/data/read';

expose({ readDataset });
