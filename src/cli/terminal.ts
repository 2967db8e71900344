// A name from a user's file may hold control characters, which a terminal would obey.

/** Escapes them as JSON does, so printed JSON keeps its meaning. */
export const visible = (text: string): string =>
  text.replace(
    /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

const lines = (text: string): string => text.split('\n').map(visible).join('\n');

/** For results. */
export const print = (text: string): void => console.log(lines(text));
/** For progress, notices and errors. */
export const warn = (text: string): void => console.error(lines(text));
