/** What the Lab's cards can show. */
export const VIEWS = { scores: 'Scores', change: 'Change since learned', curves: 'Curves' };

/** The side panels of every lab. Each lab has its own picture too, and may have more. */
export const SIDE_PANELS = {
  shares: "Each task's share",
  movement: 'Weights moved',
  valleys: 'EWC on two weights',
  trade: 'Trade-off',
  lambda: 'λ chosen',
};

/** How the Lab's results are looked at. What is left out is as the page opens. */
export interface LabView {
  metric?: string;
  view?: keyof typeof VIEWS;
  /** One of `SIDE_PANELS`, or of the lab's own. */
  panel?: string;
  /** The task after which everything is shown, if not the latest. */
  task?: number;
}

export const MOST_PINS = 24;
