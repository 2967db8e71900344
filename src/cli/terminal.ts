// A name from a user's file may hold control characters, which a terminal would obey.
import { AsyncLocalStorage } from 'node:async_hooks';
import { visible } from '../core/text';

const lines = (text: string): string => text.split('\n').map(visible).join('\n');

/** For results. */
export const print = (text: string): void => console.log(lines(text));

/** The library's caller gets the messages of its own call, and nothing is printed. */
export const listener = new AsyncLocalStorage<(text: string) => void>();

/** For progress, notices and errors. */
export const warn = (text: string): void => (listener.getStore() ?? console.error)(lines(text));
