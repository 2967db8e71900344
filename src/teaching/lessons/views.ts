/** Each of a step's runs gets a card with those of these that the step shows. */
export const CARD_PARTS = ['matrix', 'sentence', 'curves', 'figures'] as const;

/** The panels that a step can show beside the cards. */
export const PANELS = [
  'average',
  'balance',
  'bars',
  'cost',
  'study',
  'seeds',
  'ask',
  'picture',
  'shares',
  'movement',
  'valleys',
  'strengths',
  'attempts',
  'lambda',
  'confusion',
  'memory',
  'importance',
  'hidden',
] as const;

export type Panel = (typeof PANELS)[number];
