import '@fontsource-variable/inter/wght.css';
import { createRoot } from 'react-dom/client';
import { hasRealGpu } from '../../compute/real-gpu';
import { goToStart } from '../services/class-contents';
import { pool, useBackend } from '../services/pool';
import { followHistory } from '../state';
import { App } from './App';
import { cacheForOffline } from './offline';
import { isTooOld } from './too-old';
import './theme.css';
import './base.css';
import './sidebar.css';

const root = createRoot(document.getElementById('root') as HTMLElement);
void Promise.all([hasRealGpu(), goToStart()]).then(([hasGpu]) => {
  if (isTooOld()) return;
  useBackend.setState({ isAutomatic: hasGpu });
  pool.warmUp(1);
  followHistory();
  root.render(<App hasGpu={hasGpu} />);
  if (import.meta.env.PROD) void cacheForOffline();
});
