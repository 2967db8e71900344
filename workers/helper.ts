import { help, type HelperStart } from '../src/compute/helpers';

addEventListener('message', ({ data }) => help(data as HelperStart), { once: true });
