import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { csv, makeMarkupProject, marked } from '../support/markup-project.ts';
import { scratchFolder } from '../support/scratch.ts';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';

const scratch = scratchFolder();

/** Each screen, how many charts it comes to show, and what must be pressed for them. */
const SCREENS: [route: string, charts?: number, press?: string][] = [
  ['/data', 1],
  ['/data/reports', 1],
  ['/data/repairs'],
  ['/data/values'],
  ['/data/documents', 1],
  ['/data/imports'],
  ['/data/places'],
  ['/data/places', 1, 'Map and neighbours'],
  // The forecast is CALM's, so its explanation is drawn too.
  ['/forecasts', 3],
  ['/forecasts', 1, 'Map'],
  ['/forecasts?view=decisions', 1],
  ['/forecasts/record'],
  ['/forecasts/compare'],
  ['/forecasts/compare', 2, 'Open'],
  ['/forecasts/export'],
  ['/index', 4],
  ['/topics'],
  ['/topics/label', 1],
  ['/labelling'],
  ['/labelling/scheme'],
  ['/labelling/team'],
  ['/interventions', 2],
  ['/interventions/documents', 1, 'Classify'],
  ['/interventions/compare'],
  ['/', 1],
  ['/report'],
  ['/data/import'],
];

function expectOnlyText(path: string): void {
  const text = readFileSync(path, 'utf8');
  const kind = extname(path);
  if (kind === '.csv') {
    const cells: string[] = parse(text, { bom: true }).flat();
    expect.soft(cells.filter((cell) => cell.startsWith('=')).slice(0, 1), path).toEqual([]);
  } else if (kind === '.xlsx') {
    const parts = Object.values(unzipSync(readFileSync(path))).map((part) => strFromU8(part));
    expect.soft(parts.join(), path).not.toMatch(/<f[ >]|<u id/);
  } else if (kind === '.html' || kind === '.svg') expect.soft(text.includes('<u id'), path).toBe(false);
  else if (kind.endsWith('json')) JSON.parse(text);
}

describeDesktop('markup and formulas in users’ text', () => {
  let desktop: Desktop;
  let project: Awaited<ReturnType<typeof makeMarkupProject>>;
  beforeAll(async () => void (project = await makeMarkupProject(scratch)));
  afterAll(async () => {
    await project?.workspace.dispose();
    await desktop?.close();
  });

  test('stay text in every export', async () => {
    const { workspace, signal } = project;
    const folder = scratch('exports');
    mkdirSync(folder);
    const { runs } = (await workspace.call('project.summary', {}))!;
    const run = (wanted: string) => ({ runId: runs.find(({ method }) => method === wanted)!.id });
    const forecast = (format: string) => ['forecast.export', { ...run('forecast'), format }];
    const exports = {
      'series.csv': ['series.export', { signal }],
      'hubverse.csv': forecast('hubverse'),
      'hxl.csv': forecast('hxl'),
      'forecast.xlsx': forecast('excel'),
      'forecast.html': forecast('report'),
      'forecast.geojson': forecast('geojson'),
      hub: forecast('hub'),
      'dhis2.json': [
        'forecast.export',
        { ...run('forecast'), format: 'dhis2', dataElements: [{ level: 0.5, id: marked('Median') }] },
      ],
      'backtest.csv': ['backtest.export', run('backtest')],
      'index.csv': ['index.export', run('index')],
      'index.xlsx': ['index.export', { ...run('index'), format: 'excel' }],
      'spread.csv': ['spread.export', { signal }],
      'mixtures.csv': ['topics.table', { modelId: 1, table: 'mixtures' }],
      'courses.csv': ['topics.table', { modelId: 1, table: 'courses' }],
      'probabilities.csv': ['classify.export', { on: marked('Press') }],
      'decisions.csv': ['labelling.export', {}],
      'interventions.csv': ['interventions.export', {}],
      'interventions.xlsx': ['interventions.export', {}],
      'report.html': ['report.write', {}],
    } as Record<string, any>;
    for (const [name, [operation, input]] of Object.entries(exports))
      await workspace.call(operation, { ...input, path: join(folder, name) });
    await workspace.call('teams.handOut', { annotators: ['../../C', marked('D')], size: 5, path: folder });
    expect(readdirSync(folder).filter((name) => name.endsWith('.epibatch'))).toHaveLength(2);

    scratch('exports/scheme.csv', await workspace.call('labels.schemeCsv', {}));
    for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true }))
      if (entry.isFile()) expectOnlyText(join(entry.parentPath, entry.name));
    expect(readFileSync(join(folder, 'series.csv'), 'utf8')).toContain('<u id=mark>North');
    expect(JSON.parse(readFileSync(join(folder, 'dhis2.json'), 'utf8')).dataValues).toContainEqual(
      expect.objectContaining({ dataElement: marked('Median'), orgUnit: marked('C0') }),
    );
    expect(readFileSync(join(folder, 'report.html'), 'utf8')).toContain('&#60;u id=mark&#62;Comment');
  });

  test('stay text on every screen, in tooltips and in saved charts', async () => {
    await project.workspace.call('project.close', {});
    desktop = await launchDesktop({ project: project.path });
    const { page } = desktop;
    await page.locator('html[data-ready=true]').waitFor({ state: 'attached' });
    await page.evaluate(`{
      window.seen = { elements: 0, tooltips: 0 };
      new MutationObserver((changes) => {
        seen.elements += document.querySelectorAll('u').length;
        seen.tooltips += changes.some(({ target }) => target.matches('[role=img] div') && target.textContent.includes('<u id=mark>'));
      }).observe(document.body, { childList: true, subtree: true });
    }`);

    const saved = new Set<string>();
    async function tryCharts(within = 'main'): Promise<void> {
      for (const frame of await page.locator(`${within} .chart-frame:visible`).all()) {
        const title = await frame.getByRole('heading').first().innerText();
        if (saved.has(title)) continue;
        saved.add(title);
        const chart = frame.locator('> [role=img]');
        await chart.scrollIntoViewIfNeeded();
        await chart.locator('canvas').first().waitFor();
        const { x, y, width, height } = (await chart.boundingBox())!;
        for (const share of [0.2, 0.5, 0.8])
          await page.mouse.move(x + share * width, y + share * height, { steps: 2 });
        // A PNG is drawn from the SVG, so it can be saved only if that is well formed.
        for (const format of ['SVG', 'CSV', 'PNG']) {
          const path = await desktop.saveAs(`${saved.size}.${format.toLowerCase()}`, async () => {
            await frame.getByRole('button', { name: /^Save chart/ }).dispatchEvent('click');
            await page.getByText(`(${format})`).last().dispatchEvent('click');
          });
          expectOnlyText(path);
          await page.locator('.n-dropdown-menu').waitFor({ state: 'detached' });
        }
      }
    }

    const press = (name: string | RegExp) => page.getByRole('button', { name, exact: true }).first().click();
    /** The text must be there to be seen, or finding no element would prove nothing. */
    async function expectAsText(name: string, within = 'main'): Promise<void> {
      await page.locator(within).getByText(marked(name)).filter({ visible: true }).first().waitFor();
      await desktop.idle();
      await tryCharts(within);
      expect(await page.evaluate('seen.elements'), name).toBe(0);
    }
    const further: Record<string, () => Promise<void>> = {
      async '/labelling'() {
        await page.getByLabel('Your name').fill(marked('C'));
        await page.keyboard.press('Enter');
        await expectAsText('News', 'article');
      },
      async '/interventions'() {
        for (const key of ['PageUp', 'End', 'ArrowLeft', 'Enter'])
          await page.getByRole('application').press(key);
        await expectAsText('News', '[role=dialog]');
        await page.getByRole('dialog').getByRole('button', { name: /close/i }).click();
        await page.getByRole('dialog').waitFor({ state: 'hidden' });
      },
      async '/interventions/compare'() {
        await page.locator('label', { hasText: 'document’s labels' }).click();
        for (let step = 0; step < 2; step++) await press('Next');
        await page.getByText('AUPRC by label').click();
        await expectAsText('Schools');
      },
      async '/report'() {
        const path = join(desktop.documents, 'report.pdf');
        await desktop.answerDialog(path);
        await press('Save as PDF…');
        await page.getByText(path).waitFor();
        // One title is the document's. The other is in its outline, which is made from the headings as drawn.
        expect(
          readFileSync(path, 'latin1').match(/Title \(Situation report: =1\+1 <u id=mark>cases<\/u>/g),
        ).toHaveLength(2);
        await desktop.chooseMenu('manual');
        await page.getByRole('dialog').getByRole('article').waitFor();
        await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
      },
    };

    for (const [route, charts = 0, label] of SCREENS) {
      await page.evaluate(`location.hash = '${route}'`);
      await desktop.idle();
      if (label) await page.getByText(label, { exact: true }).first().click();
      await desktop.idle();
      if (charts > 0)
        await page
          .locator('.chart-frame')
          .nth(charts - 1)
          .waitFor();
      await tryCharts();
      await further[route]?.();
      expect(await page.evaluate('seen.elements'), route).toBe(0);
    }
    await desktop.dropFiles('body', [project.countsFile]);
    await page.locator('main').getByText(basename(project.countsFile)).first().waitFor();
    await page.getByRole('group', { name: /See what is new$/ }).waitFor();
    await press('Cancel');
    await page.getByRole('region', { name: 'Import data' }).waitFor({ state: 'detached' });

    const rows = [
      ['date', 'district', marked('beds')],
      ...['03', '10', '17', '24'].map((day, week) => [`2021-01-${day}`, marked('East'), 9 - week]),
      [marked('Monday'), marked('East'), 4],
    ];
    await desktop.dropFiles('body', [scratch('beds.csv', csv(rows))]);
    await page.getByRole('radio', { name: 'Counts' }).press('Space');
    for (const name of ['beds', 'East', 'Monday']) {
      await press('Next');
      await expectAsText(name);
      if (name === 'beds') await press(marked('beds'));
    }
    await page.getByRole('alert').getByRole('button').first().click();
    await press('Import');
    await page.getByRole('heading', { name: /^Imported/ }).waitFor();
    expect(await page.evaluate('seen.elements')).toBe(0);

    // A map's labels are drawn by ECharts, which would drop the braces of rich text or a template.
    const map = join(
      desktop.documents,
      `${[...saved].findIndex((title) => title.startsWith('Map of the week')) + 1}.svg`,
    );
    expect(readFileSync(map, 'utf8')).toMatch(/North&lt;\/u&gt;[^<]*\{a\|b\}\{c\}\{\{1\}\}</);
    expect([...saved]).toContainEqual(
      expect.stringContaining('What moved the forecast for =1+1 <u id=mark>'),
    );
    expect(saved.size).toBeGreaterThan(10);
    expect(await page.evaluate('seen.tooltips')).toBeGreaterThan(2);
    expect([...desktop.errors, ...desktop.requests]).toEqual([]);
  });
});
