import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PAGES } from '../../../src/experiment/links/address';
import { expand } from '../../../src/experiment/runs';
import { studiesOf } from '../../../src/experiment/studies';
import { axisFor, sweepOf } from '../../../src/experiment/sweep-design';
import { simulateEvents } from '../../../src/labs/graph/data/simulated';
import { builtIn } from '../../../src/teaching/course/course';
import { startOfLesson } from '../../../src/teaching/course/position';
import { planStep } from '../../../src/teaching/lessons/plan';
import { isFixed } from '../../../src/ui/state/apply-rules';
import * as to from '../../../src/ui/state/changes';
import { checked, neededData } from '../../../src/ui/state/state';
import { FakeBrowser } from '../../support/browser/fake-browser';

const MINE = { ...simulateEvents(2, 0.5), name: 'mine' };
const opened = (address, options) => new FakeBrowser({ datasets: [MINE], ...options }).open(address);
const settingsOf = ({ experiment }) => experiment.settings;
const sweep =
  (strategy, ...keys) =>
  (state) =>
    to.changeSweep({ strategy, axes: keys.map((key) => axisFor(key, state.study.experiment)) })(state);

/** What the controls of a page hold, and the runs that it shows. */
function onShow(state, page = state.page) {
  const of = (chosen) => chosen && { ...chosen.experiment, axes: chosen.axes, runs: expand(chosen.experiment) };
  const { lab, view, pins, study, position, lessonsView, ticked, details } = state;
  return {
    Start: () => null,
    Lab: () => ({ ...of(lab), view, pins: pins.map((pin) => expand(pin).map((run) => ({ ...run, id: '' }))) }),
    Studies: () => of(study),
    Lessons: () => [
      lessonsView,
      position && [
        position.lesson.id,
        position.step,
        planStep(position.lesson, position.lesson.steps[position.step], position.inputs).runs,
      ],
    ],
    Runs: () => ticked,
    Data: () => details,
  }[page]();
}
const whole = (state) => ({ page: state.page, rules: state.rules, pages: PAGES.map((page) => onShow(state, page)) });

const one = fc.constantFrom;
const onPage = (page, arbitrary) => arbitrary.map(([name, change]) => ({ page, name, change, toString: () => name }));
const edit = (key, ...values) =>
  one(...values).map((value) => [
    `${key}=${value}`,
    to.editLab(['strategies', 'seeds'].includes(key) ? { [key]: value } : { settings: { [key]: value } }),
  ]);
const lessonAt = (id, step, inputs = {}) => ({ ...startOfLesson(builtIn(id), true), step, inputs });

const ACTIONS = fc.oneof(
  onPage(
    'Lab',
    fc.oneof(
      edit('lambda', 0, 5, 'auto'),
      edit('buffer', 7, 900),
      edit('dim', 8),
      edit('seeds', [4], [1, 2]),
      edit('strategies', ['er'], ['ft', 'dewc'], ['upp', 'ewc']),
    ),
  ),
  onPage(
    'Lab',
    one(
      ['social', to.switchLab('social-events')],
      ['graph', to.switchLab('temporal-graph')],
      ['my data', to.chooseData(MINE)],
      ['simulated', to.chooseData()],
      [
        'preset',
        (state) =>
          to.applyPreset(state.lab.experiment.lab === 'social-events' ? 'social-playground' : 'classroom')(state),
      ],
      [
        'pin',
        (state) =>
          to.togglePin(
            expand(state.lab.experiment)
              .filter(({ strategy }) => strategy === state.lab.experiment.strategies[0])
              .filter(
                (run, _, [first]) => String(Object.values(run.settings)) === String(Object.values(first.settings)),
              ),
          )(state),
      ],
      ['view', to.changeView({ view: 'change', panel: 'trade', task: 2 })],
    ),
  ),
  onPage(
    'Studies',
    one(
      ...[0, 3].map((place) => [
        `study ${place}`,
        (state) => to.startStudy(Object.keys(studiesOf(state.lab.experiment))[place])(state),
      ]),
      ['sweep', to.startSweep],
      ...[['alpha', 'lambda'], ['lambda', 'alpha'], ['lambda']].map((keys) => [
        `sweep ${keys}`,
        (state) => sweep('dewc', ...keys)(to.startSweep(state)),
      ]),
      [
        'one value',
        (state) => to.changeSweep({ strategy: 'er', axes: [{ key: 'buffer', values: [9] }] })(to.startSweep(state)),
      ],
      [
        'cell',
        (state) =>
          state.study?.axes
            ? to.showInLab(to.cellOf(state, state.study, expand(state.study.experiment).at(-1)))(state)
            : state,
      ],
    ),
  ),
  onPage(
    'Lessons',
    one(
      ['one class', to.showLessons('one-class')],
      ...[lessonAt('ewc', 3, { lambda: 20 }), lessonAt('language', 3)].flatMap((position) => [
        [position.lesson.id, to.showLesson(position)],
        [
          `${position.lesson.id} in the Lab`,
          to.showInLab(checked(planStep(position.lesson, position.lesson.steps[3], position.inputs).experiment)),
        ],
      ]),
    ),
  ),
  onPage('Runs', one(['tick', to.showRuns(['ab', 'cd'])])),
  onPage('Data', one(['details', to.showData(MINE.checksum)])),
  fc.record({ tab: one(...PAGES) }),
  { weight: 2, arbitrary: fc.record({ go: one(-1, -1, -2, 1) }) },
  fc.constant({ reloads: true }),
  fc.record({
    typed: one(
      '#/lab',
      '#/lab?lambda=77&strategies=er',
      '#/lesson',
      '#/labb',
      '#/lessons/replay/4?buffer=50',
      '#/studies?study=memory-size',
      '#/lab?preset=social-playground',
    ),
  }),
);

const LOCKED = '#/lab?lock=lambda,strategies&hide=alpha&lambda=3&alpha=0.5&strategies=ft,dewc';
const teachers = ({ strategies, settings: { lambda, alpha } }) =>
  expect({ strategies, lambda, alpha }).toEqual({ strategies: ['ft', 'dewc'], lambda: [3], alpha: [0.5] });

describe.each([
  ['no rules', '#/lab', undefined, () => undefined],
  ["a teacher's link", LOCKED, undefined, teachers],
  [
    "a class folder's link, with a seed for each student",
    '#/lessons',
    `${LOCKED}&seedFrom=name&seeds=0,1`,
    (experiment) => (teachers(experiment), expect(experiment.seeds).toEqual([1000, 1001])),
  ],
  [
    'locked data and hidden settings',
    '#/runs',
    `#/lab?lock=data&hide=more&dim=6&seeds=9&name=mine&data=${MINE.checksum}`,
    ({ data, seeds, settings }) =>
      expect([data.checksum, seeds, settings.dim, settings.tasks]).toEqual([MINE.checksum, [9], [6], [5]]),
  ],
])('with %s', (_, first, classLink, expectTeachers) => {
  test('after any actions the address, the controls and the runs agree, and what is locked is as it was given', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(ACTIONS, { minLength: 8, maxLength: 16 }), async (actions) => {
        const browser = await opened(first, { classLink });
        // What each entry of the history had when it was left.
        const seen = [whole(browser.state)];
        for (const { page, change, tab, go, reloads, typed } of actions) {
          const before = whole(browser.state);
          if (change) {
            browser.store.step(to.goTo(page));
            seen[browser.place] = whole(browser.state);
            browser.store.step(change);
          } else if (tab) browser.store.step(to.goTo(tab));
          // With no class folder, an address without rules leaves them.
          else if (typed)
            await (classLink || first !== LOCKED || /^#\/(lesson|labb)$/.test(typed) ? browser.open(typed) : undefined);
          else await (reloads ? browser.reload() : browser.go(go));

          const { state } = browser;
          if (tab) expect(whole(state).pages).toEqual(before.pages);
          if (go || reloads) expect(whole(state)).toEqual(seen[browser.place]);
          seen[browser.place] = whole(state);
          expectTeachers(state.lab.experiment);
          // Another tab has only the address.
          const shared = await opened(browser.address, { classLink });
          expect([shared.message, shared.address, shared.state.page]).toEqual([undefined, browser.address, state.page]);
          expect(onShow(shared.state)).toEqual(onShow(state));
          expectTeachers(shared.state.lab.experiment);
        }
      }),
      { seed: 16, numRuns: 25 },
    );
  });
});

test("a setting that a sweep no longer varies is the Lab's, after Back and from a link", async () => {
  const browser = await opened('#/lab?alpha=0.6');
  for (const change of [to.goTo('Studies'), to.startSweep, sweep('dewc', 'lambda', 'alpha')])
    browser.store.step(change);
  const link = await opened(browser.address);
  browser.store.step(to.goTo('Lab'));
  await browser.go(-1);
  for (const each of [browser, link]) each.store.step(sweep('dewc', 'lambda'));
  expect([browser, link].map(({ state }) => settingsOf(state.study).alpha)).toEqual([[0.6], [0.9]]);
});

test('a link to a study runs what its button does', async () => {
  const [link, button] = [await opened('#/studies?study=memory-size'), await opened('#/studies')];
  button.store.step(to.startStudy('memory-size'));
  expect(settingsOf(link.state.study).buffer).toHaveLength(5);
  expect(expand(link.state.study.experiment)).toEqual(expand(button.state.study.experiment));
});

test("a cell of a baseline's sweep opens in the Lab", async () => {
  const { store, state } = await opened('#/studies?strategies=recurrence&shift=0,0.5');
  expect(sweepOf(state.study.experiment).strategy).toBe('recurrence');
  store.step(to.showInLab(to.cellOf(state, state.study, expand(state.study.experiment)[1])));
  expect(store.state.lab.experiment).toMatchObject({
    strategies: ['ft', 'full', 'recurrence'],
    settings: { shift: [0.5], epochs: [6] },
  });
});

test('a locked value goes along to the other lab, which is closed if the strategies could not', async () => {
  const [open, closed] = [
    await opened('#/lab?lock=lambda&lambda=3'),
    await opened('#/lab?lock=strategies&strategies=recurrence'),
  ];
  open.store.step(to.switchLab('social-events'));
  expect(open.state.lab.experiment).toMatchObject({ lab: 'social-events', settings: { lambda: [3] } });
  expect([isFixed(open.state, 'lab'), isFixed(closed.state, 'lab')]).toEqual([false, true]);
});

test('a student is told when the rules change what they opened, until the next change', async () => {
  const browser = await opened('#/lab?lambda=7', { classLink: LOCKED });
  expect(browser.message).toMatch(/teacher's link sets .*λ.*the strategies/);
  browser.store.step(to.goTo('Runs'));
  expect(browser.message).toBeUndefined();
});

test('a link waits for its dataset across a reload, and then gets the grid that follows from it', async () => {
  const browser = await opened(`#/studies?study=memory-size&tasks=2&name=mine&data=${MINE.checksum}`, { datasets: [] });
  await browser.reload();
  expect(neededData(browser.state).name).toBe('mine');
  browser.store.adjust(to.datasetSaved(MINE));
  expect([neededData(browser.state), settingsOf(browser.state.study).buffer.length]).toEqual([undefined, 5]);
});
