import { labOf } from '../experiment/labs';
import { PLAIN_VIEWS, type LabViews } from '../ui/components/lab-views';
import { listedParts } from './list';

const all = listedParts(import.meta.glob<Partial<LabViews>>('./*/ui/index.tsx', { eager: true, import: 'default' }));

export const viewsOf = ({ lab }: { lab?: string }): LabViews => ({ ...PLAIN_VIEWS, ...all[labOf({ lab }).name] });
