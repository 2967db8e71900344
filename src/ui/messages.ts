import { messageOf } from '../core/errors';
import { Signal } from './signal';

export interface Message {
  /** Good news goes away by itself. */
  tone: 'good' | 'warning' | 'error';
  text: string;
}

export const news = new Signal<Message | undefined>(undefined);
/** What is wrong with storage stays in sight, whatever other news comes. */
export const storageWarning = new Signal<Message | undefined>(undefined);

export const tell = news.set;
export const complain = (error: unknown): void => tell({ tone: 'error', text: messageOf(error) });
