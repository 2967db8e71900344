/** A mistake in what the user gave. Its message names the cause and is shown without a stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}

/** Training has run off to infinity. It would again, so it is not tried again. */
export class Divergence extends Error {
  override name = 'Divergence';
}

/** Goes by name, because an error loses its class on the way out of a worker. */
export function isInputError(error: unknown): error is Error {
  return error instanceof Error && error.name === 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A user's text, cut to a length that fits in a message, with control characters made visible. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}
