import { useEffect, type JSX } from 'react';

export interface Message {
  /** Good news goes away by itself. */
  tone: 'good' | 'warning' | 'error';
  text: string;
}

interface Props {
  message?: Message;
  /** The share of some files that has been read. */
  reading?: number;
  onClose: () => void;
}

const GOOD_NEWS_MS = 7000;

export function Notice({ message, reading, onClose }: Props): JSX.Element | null {
  useEffect(() => {
    if (message?.tone !== 'good') return;
    const timer = setTimeout(onClose, GOOD_NEWS_MS);
    return () => clearTimeout(timer);
  }, [message, onClose]);

  if (reading !== undefined) {
    return (
      <label className="notice">
        Reading events <progress value={reading} />
      </label>
    );
  }
  if (!message) return null;
  return (
    <div className={`notice ${message.tone}`} role={message.tone === 'good' ? 'status' : 'alert'}>
      <span>{message.text}</span>
      <button className="quiet" aria-label="Dismiss" onClick={onClose}>
        ×
      </button>
    </div>
  );
}
