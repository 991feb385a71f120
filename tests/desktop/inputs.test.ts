import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { shapefile, square } from '../support/areas.ts';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';

describeDesktop('importing boundaries, events and grids', () => {
  let desktop: Desktop;
  let page: Desktop['page'];

  function file(name: string, ...lines: string[]): string {
    writeFileSync(join(desktop.documents, name), lines.join('\n'));
    return join(desktop.documents, name);
  }
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });

  /** Goes from the first step to the last, through exactly these, and gives what the last one says. */
  async function walk(kind: string, ...titles: string[]): Promise<string> {
    for (const title of [...titles, 'Review problems']) {
      await button('Next').click();
      await page.getByRole('group', { name: new RegExp(`^Step .*${title}`) }).waitFor();
      await desktop.screenshot(`import-${kind}-${title.split(' ')[0].toLowerCase()}`);
    }
    await button('Import').click();
    await page.getByRole('heading', { name: /^Imported/ }).waitFor();
    return page.locator('.finding').innerText();
  }

  beforeAll(async () => {
    desktop = await launchDesktop();
    page = desktop.page;
    await page.locator('html[data-ready]').waitFor();
  });
  afterAll(() => desktop?.close());

  test('files dropped together are told apart, and imported in turn', async () => {
    const days = ['2024-01-07', '2024-01-14', '2024-01-21'];
    const { shp, dbf } = shapefile([
      [{ shapeName: 'Harbour', pcode: 'LA01' }, square(44, 15)],
      [{ shapeName: 'Hill', pcode: 'LA02' }, square(45, 15)],
    ]);
    const zipped = join(desktop.documents, 'areas.zip');
    writeFileSync(zipped, zipSync({ 'areas.shp': shp, 'areas.dbf': dbf }));
    const files = [
      file(
        'clashes.csv',
        'event_date,latitude,longitude,fatalities',
        '2024-01-08,15.5,44.5,2',
        '2024-01-10,15.5,45.5,0',
      ),
      zipped,
      file(
        'cases.csv',
        'date,district,new cases',
        ...days.flatMap((day) => [`${day},Harbour,4`, `${day},Hill,9`]),
      ),
    ];
    await desktop.answerDialog(join(desktop.documents, 'Inputs.epidesk'));
    await desktop.dropFiles('body', files);
    await page.getByText('imported in turn').waitFor();
    await desktop.screenshot('import-mixed-files');
    expect(await walk('counts', 'Check columns', 'Match places')).toContain('6 new values');
    await button(/^Go on with/).click();
    expect(await walk('boundaries', 'Check names', 'Match places')).toBe(
      'Boundaries for 2 places, with 1 pair of neighbours.',
    );
    await button(/^Go on with/).click();
    expect(await walk('events', 'Check columns')).toContain('events and fatalities');
  });

  test('a folder of daily grids is one import', async () => {
    mkdirSync(join(desktop.documents, 'rain'));
    for (const day of [1, 2, 3, 4]) {
      const cells = [15.25, 15.75].flatMap((latitude) =>
        [44.25, 44.75, 45.25, 45.75].map((longitude) => `2024-01-0${day},${latitude},${longitude},${day}`),
      );
      file(`rain/day ${day}.csv`, 'date,lat,lon,precipitation (mm)', ...cells);
    }
    await button('See the data').click();
    await page.getByRole('navigation', { name: 'Views of the data' }).waitFor();
    await desktop.chooseMenu('import');
    await desktop.answerDialog(join(desktop.documents, 'rain'));
    await button('Choose a folder…').click();
    expect(await walk('grid', 'Check the grid')).toMatch(
      /for 2 places, from daily reports of 1 Jan 2024 to 4 Jan 2024/,
    );
    expect(desktop.errors).toEqual([]);
  });
});
