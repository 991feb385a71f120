import { describeDay } from '../../domain/day.ts';
import { counted } from '../../domain/words.ts';
import type { ReportContent } from './content.ts';
import { list } from './markup.ts';

export function findingsSection({ project, overview, view, index, timeline }: ReportContent) {
  const documents = project.collections.map(({ name, documents, firstDay, lastDay }) => {
    const span = firstDay === null ? '' : `, from ${describeDay(firstDay)} to ${describeDay(lastDay!)}`;
    return `The collection ${name} holds ${counted(documents, 'document')}${span}.`;
  });
  const findings = [overview?.headline, view?.headline, index?.headline, timeline?.finding, ...documents].filter(Boolean);
  return findings.length === 0 ? undefined : list(findings);
}
