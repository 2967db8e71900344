import type { JSX } from 'react';
import { simulatedChoices } from '../../../experiment/experiment';
import type { Lab } from '../../../experiment/lab';
import { labOf, labs } from '../../../experiment/labs';
import type { RunSpec } from '../../../experiment/runs';
import {
  mainSettings,
  methodSettingKey,
  methodSettings,
  settingGroups,
  settingsOf,
} from '../../../experiment/settings';
import { methodsOf } from '../../../experiment/strategies';
import { Select } from '../../components/controls/inputs';
import { SeedsControl, SettingControl } from '../../components/controls/SettingControl';
import { useDatasets } from '../../services/datasets';
import { showingErrors } from '../../services/messages';
import { store, useAddressOf } from '../../state';
import { applyPreset, chooseSimulation, editLab, showData, switchLab } from '../../state/changes';
import type { Setup } from '../../state/state';
import { Restricted } from '../classroom/Restricted';
import { chooseDataset } from '../data/choose';
import { openEditor } from '../editor/drafts';
import { withStops } from './own-sliders';
import { StrategyPicker } from './StrategyPicker';

function whyIdle(key: string, runs: RunSpec[], lab: Lab): string | undefined {
  if (runs.some(({ settings }) => key in settings)) return undefined;
  if (key === 'lambdaStart') return 'It is read when λ is auto.';
  const { onlyWith } = settingsOf(lab)[key];
  if (onlyWith && runs.some(({ settings }) => onlyWith[0] in settings))
    return `It is read when ${onlyWith[0]} is ${onlyWith[1]}.`;
  const reader = methodsOf(lab).find((method) => key in methodSettings(method));
  return reader
    ? `The chosen strategies ignore this. It acts on ${reader.title}, for one.`
    : 'The chosen data, model and strategies ignore this.';
}

export function Sidebar({ setup: { experiment, dataset }, runs }: { setup: Setup; runs: RunSpec[] }): JSX.Element {
  const { list, offered } = useDatasets();
  const firstLesson = useAddressOf({ page: 'Lessons', path: ['points', '1'] });
  const lab = labOf(experiment);
  const hasOwnModel = experiment.plugins?.some(({ models }) => models.length > 0);
  const inView = [...(hasOwnModel ? [lab.modelKey] : []), ...mainSettings(lab)];
  // A plug-in's settings stand in view too, under its title.
  const ofPlugins = (lab.pluginMethods ?? []).map((method) => {
    const own = Object.entries(method.settings).map(
      ([name, setting]) => [methodSettingKey(method, name), setting] as const,
    );
    const settings = own.filter(([key]) => key in experiment.settings && !inView.includes(key));
    return { method, settings };
  });
  const isInView = (key: string): boolean =>
    inView.includes(key) || ofPlugins.some(({ settings }) => new Map(settings).has(key));
  const control = (key: string, setting = settingsOf(lab)[key]): JSX.Element => (
    <Restricted key={key} name={key}>
      <SettingControl
        name={key}
        setting={setting}
        values={experiment.settings[key]}
        idle={whyIdle(key, runs, lab)}
        onCommit={(values) => store.step(editLab({ settings: { [key]: values } }))}
      />
    </Restricted>
  );
  const simulation = String(experiment.settings[lab.simulations?.key ?? '']?.[0] ?? '');
  const choose = showingErrors((choice: string) =>
    choice in simulatedChoices(lab) ? store.step(chooseSimulation(choice)) : chooseDataset(choice || undefined),
  );
  const dataChoices = {
    ...(lab.simulations ? simulatedChoices(lab) : { '': lab.simulatedName }),
    ...Object.fromEntries(
      [...list, ...offered].filter(({ kind }) => kind === lab.name).map(({ checksum, name }) => [checksum, name]),
    ),
  };

  return (
    <div className="settings">
      <section>
        <Restricted name="lab">
          <Select<string>
            label="Lab"
            value={lab.name}
            choices={Object.fromEntries(labs.all.map(({ name, title }) => [name, title]))}
            onChange={showingErrors((name: string) => store.step(switchLab(name)))}
          />
        </Restricted>
        <Restricted name="data">
          <div className="row">
            <Select<string>
              label="Dataset"
              value={dataset?.checksum ?? simulation}
              choices={dataChoices}
              onChange={choose}
            />
            {lab.datasets && <button onClick={() => store.step(showData())}>Add data</button>}
          </div>
        </Restricted>
      </section>
      <Restricted name="strategies">
        <section>
          <h2>Strategies</h2>
          <StrategyPicker
            key={lab.name}
            lab={lab}
            settings={runs.map((run) => run.settings)}
            selected={experiment.strategies}
            onChange={showingErrors((strategies: string[]) => store.step(editLab({ strategies })))}
          />
          <button className="link" onClick={() => openEditor(experiment.plugins)}>
            Read or change a method&apos;s code
          </button>
        </section>
      </Restricted>
      <section>{inView.map((key) => control(key))}</section>
      {ofPlugins.map(
        ({ method, settings }) =>
          settings.length > 0 && (
            <section key={method.name} className="of-plugin" aria-label={`Settings of ${method.title}`}>
              <h2>{method.title}</h2>
              {settings.map(([key, { label }]) => control(key, withStops({ ...settingsOf(lab)[key], label })))}
            </section>
          ),
      )}
      <Restricted name="more">
        <details>
          <summary>More settings</summary>
          <section>
            <Restricted name="seeds">
              <SeedsControl
                help="List several, such as 0, 1, 2, to see how much the scores vary."
                values={experiment.seeds}
                onCommit={(seeds) => store.step(editLab({ seeds }))}
              />
            </Restricted>
            <h2>Reset to a preset</h2>
            <div className="row wrap">
              {Object.entries(lab.presets).map(([name, { summary }]) => (
                <button key={name} title={summary} onClick={showingErrors(() => store.step(applyPreset(name)))}>
                  {name}
                </button>
              ))}
            </div>
          </section>
          {Object.entries(settingGroups(lab)).map(([group, settings]) => (
            <section key={group}>
              <h2>{group}</h2>
              {Object.keys(settings)
                .filter((key) => !isInView(key))
                .map((key) => control(key))}
            </section>
          ))}
          <p className="help">
            <a href="./licences.txt">The licences of the software in this page</a>
          </p>
        </details>
      </Restricted>
      <Restricted name="lessons">
        <p className="help invitation">
          New to this? <a href={firstLesson}>Take the first lesson.</a>
        </p>
      </Restricted>
    </div>
  );
}
