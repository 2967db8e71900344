import { useEffect, type JSX } from 'react';
import type { Message } from './messages';
import { useSignal, type Signal } from './signal';

const GOOD_NEWS_MS = 7000;

export function Notice({ of: signal }: { of: Signal<Message | undefined> }): JSX.Element | null {
  const message = useSignal(signal);
  useEffect(() => {
    if (message?.tone !== 'good') return;
    const timer = setTimeout(() => signal.set(undefined), GOOD_NEWS_MS);
    return () => clearTimeout(timer);
  }, [message, signal]);

  if (!message) return null;
  return (
    <div className={`notice ${message.tone}`} role={message.tone === 'good' ? 'status' : 'alert'}>
      <span>{message.text}</span>
      {message.action && <button onClick={message.action.run}>{message.action.label}</button>}
      <button className="quiet" aria-label="Dismiss" onClick={() => signal.set(undefined)}>
        ×
      </button>
    </div>
  );
}
