import { confusion, drawing, losses, wall } from './probes/answers';
import { hidden, importance, replayed } from './probes/inside';
import { surface } from './probes/surface';

const probes = { surface, wall, confusion, drawing, losses, replayed, importance, hidden };
export default probes;
export type ClassProbes = typeof probes;
