export const SECONDS_A_DAY = 86_400;

export const MONTH_NAMES =
  'January February March April May June July August September October November December'.split(' ');
