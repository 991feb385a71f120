import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { writeFiles } from '../../src/workers/sample.ts';
import type { Desktop } from './harness.ts';

const TRAINED = { timeout: 120_000 };

/** Reaches the control with the Tab key alone, and presses Enter. */
async function pressByKeyboard(page: Page, control: Locator): Promise<void> {
  await control.waitFor();
  const element = await control.elementHandle();
  for (let presses = 0; presses < 150; presses++) {
    if (await element!.evaluate((node) => node === node.ownerDocument.activeElement))
      return page.keyboard.press('Enter');
    await page.keyboard.press('Tab');
  }
  throw new Error(`The Tab key does not reach ${control}.`);
}

/**
 * Goes through every screen and tab of the sample, using each main action by keyboard.
 * Calls `visit` wherever there is something to look at.
 */
export async function tourSample(desktop: Desktop, visit: (name: string) => Promise<void>): Promise<void> {
  const { page } = desktop;
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true }).first();
  const press = (name: string | RegExp) => pressByKeyboard(page, button(name));
  const chart = (name: RegExp) => page.getByRole('img', { name }).first().waitFor(TRAINED);
  const go = (route: string) => page.evaluate(`location.hash = '${route}'`);
  const stop = async (name: string) => {
    await settle(page);
    await visit(name);
  };
  const look = async (route: string) => {
    await go(route);
    await stop(route.slice(1).replace(/\W+/g, '-'));
  };
  const toStep = async (step: number) => {
    await press('Next');
    await page.getByRole('group', { name: new RegExp(`^Step ${step}`) }).waitFor(TRAINED);
  };
  const walk = async (route: string, steps: number) => {
    await look(route);
    for (let step = 2; step <= steps; step++) {
      await toStep(step);
      await stop(`${route.slice(1).replace('/', '-')}-${step}`);
    }
  };
  const switchTo = async (name: string) => {
    await page.getByRole('radio', { name, exact: true }).press('Space');
    await stop(name.toLowerCase().replaceAll(' ', '-'));
  };

  await button(/simulated outbreak/).waitFor();
  await stop('welcome');
  await press(/simulated outbreak/);
  await button('Bring up to date').waitFor();
  await stop('overview-at-first');

  await pressByKeyboard(page, page.getByRole('link', { name: 'Make a first forecast' }));
  await press(/^Forecast .* ahead/);
  await page.getByText('No forecast yet').waitFor({ state: 'detached', ...TRAINED });
  await stop('forecasts');
  for (const view of ['Whole area', 'Map', 'One place']) await switchTo(view);
  await press(/^Settings/);
  await stop('forecasts-settings');
  await press(/^Settings/);
  for (const view of ['?view=decisions', '/record']) await look(`/forecasts${view}`);
  await walk('/forecasts/export', 3);
  await walk('/forecasts/compare', 2);
  // The quick models are enough to fill the results.
  for (const name of ['Automatic', 'Pooled trees', 'Growth trees'])
    await page.getByRole('checkbox', { name }).press('Space');
  for (const step of [3, 4]) {
    await toStep(step);
    await stop(`forecasts-compare-${step}`);
  }

  await go('/index');
  await press('Compute the index');
  await button('Export CSV').waitFor(TRAINED);
  await stop('index');
  await press(/^Settings/);
  await stop('index-settings');

  await go('/');
  await stop('overview');
  for (const view of ['', '/reports', '/repairs', '/values', '/documents', '/imports', '/places'])
    await look(`/data${view}`);
  await switchTo('Map and neighbours');

  await go('/topics');
  await press(/^Find \d+ topics/);
  await button('Label topics').waitFor(TRAINED);
  await stop('topics');
  await switchTo('Over time');
  await look('/topics/label');

  await go('/labelling');
  await page.getByLabel('Your name').pressSequentially('Annotator A');
  await page.keyboard.press('Enter');
  await page.getByLabel('Article', { exact: true }).waitFor(TRAINED);
  await stop('labelling');
  await page.keyboard.press('n');
  await page.getByText('You have labelled 1 ').waitFor();
  for (const view of ['scheme', 'team']) await look(`/labelling/${view}`);

  await go('/interventions');
  await press('Estimate changes');
  await chart(/by place and week/);
  await stop('interventions');
  await go('/interventions/documents');
  await press(/^Classify/);
  await chart(/^Which topics speak/);
  await stop('interventions-documents');
  await walk('/interventions/compare', 2);
  await look('/report');

  await look('/data/import');
  const files = await writeFiles({ folder: desktop.documents });
  await desktop.answerDialog(...files[0].files);
  await desktop.answerDialog(join(desktop.documents, 'Simulated outbreak.epidesk'));
  await press('Choose files…');
  await page.getByText('Holds').first().waitFor();
  await stop('import-file');
  for (const [index, name] of ['import', 'import-places', 'import-check'].entries()) {
    await toStep(index + 2);
    await stop(name);
  }
  await press('Manual');
  await stop('manual');
}

/** Waits until nothing is loading and the page has stopped changing. */
function settle(page: Page): Promise<unknown> {
  return page.evaluate(`new Promise((done) => {
    let timer;
    const wait = () => {
      clearTimeout(timer);
      timer = setTimeout(async () => {
        await epidesk.call('project.summary', {});
        if (document.querySelector('.n-spin-body, .n-button--loading')) return wait();
        changes.disconnect();
        done();
      }, 400);
    };
    const changes = new MutationObserver(wait);
    changes.observe(document.body, { childList: true, subtree: true });
    wait();
  })`);
}
