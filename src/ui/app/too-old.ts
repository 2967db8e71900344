/** Whether index.html is showing its message to a browser that is too old. */
export function isTooOld(): boolean {
  const message = document.getElementById('too-old');
  return message !== null && getComputedStyle(message).display !== 'none';
}
