import { join } from 'node:path';
import type { TopicMeasures } from '../../src/domain/topics.ts';
import { epidesk } from '../timing.ts';
import { printTable, type Validation } from './section.ts';

/** 25 topics with the default settings on the European news, through the command line. */
export function validateTopics({ data, scratch }: Validation): boolean {
  const project = join(scratch, 'topics.epidesk');
  epidesk('import', project, join(data, 'news/europe.jsonl.gz'), '--as', 'documents');
  const start = performance.now();
  const { measures }: { measures: TopicMeasures } = JSON.parse(epidesk('topics', project, '--json'));
  const seconds = (performance.now() - start) / 1000;
  printTable(
    'Topics of the European news',
    ['Measure', 'Found', 'Target'],
    [
      ['Seconds', seconds.toFixed(0), 'at most 90'],
      ['Quality as shown', measures.distinctive.quality.toFixed(3), 'at least 0.24'],
      ['Quality by probability', measures.probable.quality.toFixed(3), 'at least 0.16'],
      ['Perplexity', measures.perplexity?.toFixed(0) ?? '', 'see bench/topics.ts'],
    ],
  );
  return seconds <= 90 && measures.distinctive.quality >= 0.24 && measures.probable.quality >= 0.16;
}
