import { messageOf } from '../core/errors';
import { Signal } from './signal';

export interface Message {
  /** Good news goes away by itself, and an error with the next change. */
  tone: 'good' | 'warning' | 'error';
  text: string;
  action?: { label: string; run: () => void };
}

export const news = new Signal<Message | undefined>(undefined);
/** What is wrong with storage stays in sight, whatever other news comes. */
export const storageWarning = new Signal<Message | undefined>(undefined);

export const tell = news.set;
export const complain = (error: unknown): void => tell({ tone: 'error', text: messageOf(error) });

/** For a control that has no place of its own to say why a change was refused. */
export function reporting<Given extends unknown[]>(action: (...given: Given) => void): (...given: Given) => void {
  return (...given) => {
    try {
      action(...given);
    } catch (error) {
      complain(error);
    }
  };
}
