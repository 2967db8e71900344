import { create } from 'zustand';
import { messageOf } from '../../core/errors';

export interface Message {
  /** Good news goes away by itself, and an error with the next change. */
  tone: 'good' | 'warning' | 'error';
  text: string;
  action?: { label: string; run: () => void };
}

/** What is wrong with storage stays in sight, whatever other news comes. */
export const useMessages = create<{ news?: Message; storageWarning?: Message }>(() => ({}));

export const tell = (news?: Message): void => useMessages.setState({ news });
export const showError = (error: unknown): void => tell({ tone: 'error', text: messageOf(error) });

/** For a control that has no place of its own to say why a change was refused. */
export function reporting<Given extends unknown[]>(action: (...given: Given) => void): (...given: Given) => void {
  return (...given) => {
    try {
      action(...given);
    } catch (error) {
      showError(error);
    }
  };
}
