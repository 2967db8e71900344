// A trainer takes longer to load than the page does, so the first one starts before the page's script has arrived.
import { startFirstTrainer } from '../services/threads';
import { isTooOld } from './too-old';

if (!isTooOld()) startFirstTrainer();
