export const HISTORY_REPEATS =
  'Mirtaheri, Rostami and Galstyan (2023), "History Repeats: Overcoming Catastrophic Forgetting For Event-Centric Temporal Knowledge Graph Completion"';

export const TIE =
  'Wu et al. (2021), "TIE: A Framework for Embedding-based Incremental Temporal Knowledge Graph Completion"';

export const LIFELONG_EVENTS =
  'Vijayaraghavan and Roy (2021), "Lifelong Knowledge-Enriched Social Event Representation Learning"';
