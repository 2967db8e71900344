import { create } from 'zustand';
import { messageOf } from '../../core/errors';

export interface Message {
  /** A success goes away by itself, and an error at the next change. */
  tone: 'good' | 'warning' | 'error';
  text: string;
  action?: { label: string; run: () => void };
}

/** A storage warning stays in view, whatever other message comes. */
export const useMessages = create<{ latest?: Message; storageWarning?: Message }>(() => ({}));

export const showMessage = (latest?: Message): void => useMessages.setState({ latest });
export const showSuccess = (text: string): void => showMessage({ tone: 'good', text });
export const showWarning = (text: string, action?: Message['action']): void =>
  showMessage({ tone: 'warning', text, action });
export const showError = (error: unknown): void => showMessage({ tone: 'error', text: messageOf(error) });

/** Wraps an event handler, so that whatever it throws or rejects with is shown as a message. */
export function showingErrors<Args extends unknown[]>(handler: (...args: Args) => unknown): (...args: Args) => void {
  const run = async (...args: Args): Promise<unknown> => await handler(...args);
  return (...args) => void run(...args).catch(showError);
}
