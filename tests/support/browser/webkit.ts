// Playwright drives only its own build of WebKit, so the system's is driven over plain WebDriver.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished } from 'vitest';
import { scratch } from '../command';
import { toolsOrSkip } from '../tools';

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Opens WebKitGTK on a screen of its own, with empty storage, for one test. */
export async function openWebKit(context) {
  toolsOrSkip(context, ['WebKitWebDriver', 'xvfb-run', 'xauth'], 'apt-get install webkit2gtk-driver xvfb xauth');
  const [port, home] = [await freePort(), scratch()];
  const driver = spawn('xvfb-run', ['--auto-servernum', 'WebKitWebDriver', `--port=${port}`], {
    env: { ...process.env, HOME: home, TMPDIR: home },
    stdio: 'ignore',
    // The screen, the driver and the browser are then one group, and end together.
    detached: true,
  });
  onTestFinished(() => (process.kill(-Number(driver.pid)), once(driver, 'exit')));

  async function ask(path, body) {
    const request = body && { method: 'POST', body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}. ${value.message}`);
    return value;
  }
  await expect.poll(() => ask('/status')).toMatchObject({ ready: true });
  const { sessionId } = await ask('/session', { capabilities: {} });
  const tell = (path, body = {}) => ask(`/session/${sessionId}/${path}`, body);
  await tell('window/rect', { width: 1366, height: 768 });
  return {
    goTo: (url) => tell('url', { url }),
    reload: () => tell('refresh'),
    evaluate: (work) => tell('execute/sync', { script: `return (${work})();`, args: [] }),
  };
}
