import { SHOWN_PLACES, type Briefing } from '../../domain/briefing.ts';
import { describeDay } from '../../domain/day.ts';
import { counted } from '../../domain/words.ts';
import type { ReportContent } from './content.ts';
import { aside, list, markup } from './markup.ts';

function placesPart({ places }: Briefing) {
  const items = places
    .slice(0, SHOWN_PLACES)
    .map(
      ({ name, reasons }) =>
        markup`<strong><bdi>${name}</bdi>.</strong> ${reasons.map(({ text }) => `${text}. `)}`,
    );
  const rest = places.length - items.length;
  return (
    items.length > 0 &&
    markup`<h3>Where to look first</h3>${list(items)}${rest > 0 && aside(`Overview lists ${counted(rest, 'more place')}.`)}`
  );
}

export function findingsSection({ project, briefing, overview, view }: ReportContent) {
  const findings = briefing
    ? briefing.findings.map(
        ({ title, text, stale }) => markup`<strong>${title}${stale && ' (out of date)'}.</strong> ${text}`,
      )
    : [overview?.headline, view?.headline].filter(Boolean);
  const documents = project.collections.map(({ name, documents, firstDay, lastDay }) => {
    const span = firstDay === null ? '' : `, from ${describeDay(firstDay)} to ${describeDay(lastDay!)}`;
    return markup`<strong>Documents.</strong> <bdi>${name}</bdi> holds ${counted(documents, 'document')}${span}.`;
  });
  const paragraphs = [...findings, ...documents].map((text) => markup`<p>${text}</p>`);
  return paragraphs.length === 0 ? undefined : markup`${paragraphs}${briefing && placesPart(briefing)}`;
}
