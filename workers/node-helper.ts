import { workerData } from 'node:worker_threads';
import { help, type HelperStart } from '../src/compute/helpers';

help(workerData as HelperStart);
