import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { validateCalm } from './validation/calm.ts';
import { validatePublishedProtocol } from './validation/calm-published.ts';
import { validateClassifiers } from './validation/classify.ts';
import { validateFeatures } from './validation/features.ts';
import { validateImports } from './validation/imports.ts';
import { validateSimulatedIndex } from './validation/index-simulated.ts';
import { validateInterventions } from './validation/interventions.ts';
import { validateItaly } from './validation/italy.ts';
import { validatePanels } from './validation/panels.ts';
import { validateQueue } from './validation/queue.ts';
import type { Validation } from './validation/section.ts';
import { validateTopics } from './validation/topics.ts';
import { validateHoldOut, validatePreparation } from './validation/yemen.ts';

/** Each section prints its table and says whether its targets were met. */
const SECTIONS: Record<string, (validation: Validation) => boolean> = {
  imports: validateImports,
  preparation: validatePreparation,
  yemen: validateHoldOut,
  panels: validatePanels,
  features: validateFeatures,
  'calm-published': validatePublishedProtocol,
  calm: validateCalm,
  italy: validateItaly,
  topics: validateTopics,
  queue: validateQueue,
  classify: validateClassifiers,
  interventions: validateInterventions,
  'index-simulated': validateSimulatedIndex,
};

const [folder = '', ...named] = process.argv.slice(2);
const data = resolve(process.env.INIT_CWD ?? '', folder);
if (!folder || !existsSync(data) || named.some((name) => !Object.hasOwn(SECTIONS, name))) {
  console.error(`Usage: npm run validate -- DATA_DIR [${Object.keys(SECTIONS).join(' ')}]`);
  console.error('docs/accuracy.md lists the files that DATA_DIR must hold.');
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), 'epidesk-validate-'));
try {
  for (const name of named.length > 0 ? named : Object.keys(SECTIONS)) {
    const met = SECTIONS[name]({ data, scratch });
    console.log(met ? 'Targets met.\n' : 'Targets MISSED.\n');
    if (!met) process.exitCode = 1;
  }
} finally {
  rmSync(scratch, { recursive: true });
}
