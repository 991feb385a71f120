import { describeDay } from '../../domain/day.ts';
import {
  REPORT_SECTIONS,
  SECTION_TITLES,
  type ReportComment,
  type ReportSection,
} from '../../domain/report.ts';
import { APP_VERSION } from '../../domain/version.ts';
import type { ReportContent } from './content.ts';
import { methodsSection, problemsSection } from './data-sections.ts';
import { decisionsSection } from './decisions-section.ts';
import { findingsSection } from './findings-section.ts';
import { forecastSection, mapSection, trackRecordSection } from './forecast-sections.ts';
import { indexSection } from './index-section.ts';
import { interventionsSection } from './interventions-section.ts';
import { aside, markup, type Markup } from './markup.ts';
import { OPENING } from './recognise.ts';
import { STYLE } from './style.ts';

/** Each gives nothing if it has nothing to show. */
const WRITERS: Record<ReportSection, (content: ReportContent) => Markup | undefined> = {
  findings: findingsSection,
  map: mapSection,
  forecast: forecastSection,
  decisions: decisionsSection,
  index: indexSection,
  interventions: interventionsSection,
  'track-record': trackRecordSection,
  problems: problemsSection,
  methods: methodsSection,
};

function commentBox({ text, dataUntil }: ReportComment): Markup {
  const when = dataUntil === null ? '' : `, written on data up to ${describeDay(dataUntil)}`;
  return markup`<div class="comment">${aside(`Comment${when}`)}<p dir="auto">${text}</p></div>`;
}

function titleOf({ project, view, overview }: ReportContent): string {
  if (view) return `${view.observed.signal.name}, ${describeDay(view.forecast.origin)}`;
  const signal = project.signals.find(({ name }) => name === overview?.signal.name);
  return signal ? `${signal.name}, ${describeDay(signal.lastDay)}` : project.name;
}

/** One page that needs no other file, no script and no network. */
export function situationReport(content: ReportContent): string {
  const { project, sections, comments, view } = content;
  const title = `Situation report: ${titleOf(content)}`;
  const parts = REPORT_SECTIONS.filter((name) => sections.includes(name)).map((name) => {
    const [body, comment] = [WRITERS[name](content), comments[name]];
    return (
      (body ?? comment) &&
      markup`<section id="${name}"><h2>${SECTION_TITLES[name]}</h2>\n${comment && commentBox(comment)}${body}</section>\n`
    );
  });
  return markup`${OPENING}
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
<title>${title}</title>
<style>${STYLE}</style>
<h1>${title}</h1>
${aside(markup`<bdi>${project.name}</bdi> · EpiDesk ${APP_VERSION}`)}
${project.simulated && markup`<p class="warning">These data are simulated.</p>`}
${view?.run.stale && markup`<p class="warning">The data have changed since this report’s forecast was made.</p>`}
${parts}</html>
`.text;
}
