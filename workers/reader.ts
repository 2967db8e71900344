import { expose } from 'comlink';
import { readGraph } from '../src/data/read';

expose({ readGraph });
