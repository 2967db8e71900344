export const HISTORY_REPEATS =
  'Mirtaheri, Rostami and Galstyan (2023), "History Repeats: Overcoming Catastrophic Forgetting For Event-Centric Temporal Knowledge Graph Completion"';
