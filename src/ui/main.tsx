import '@fontsource-variable/inter/wght.css';
import { createRoot } from 'react-dom/client';
import { hasRealGpu } from '../compute/real-gpu';
import { App } from './App';
import './base.css';
import './sidebar.css';

const root = createRoot(document.getElementById('root') as HTMLElement);
void hasRealGpu().then((hasGpu) => root.render(<App hasGpu={hasGpu} />));
