import { existsSync } from 'node:fs';
import { dirname, extname, parse, resolve } from 'node:path';
import * as z from 'zod';
import { Refusal } from '../../domain/refusal.ts';
import { LONGEST_COMMENT, REPORT_SECTIONS, type ReportChoices } from '../../domain/report.ts';
import { deliver, refuseExisting, type Destination } from '../../formats/output-file.ts';
import { isReport } from '../../formats/report/recognise.ts';
import { readReportChoices } from '../store/read/report.ts';
import { changeReportChoices } from '../store/report.ts';
import { isLabelRunStale } from './label-runs.ts';
import { exportPath, operation, replace } from './operation.ts';
import { prepareResults } from './report-results.ts';
import type { Session } from './session.ts';

const section = z.enum(REPORT_SECTIONS, { error: `choose from ${REPORT_SECTIONS.join(', ')}` });

/** What is left out stays as it was, and an empty comment removes one. */
const choicesInput = {
  sections: z.array(section).min(1, 'choose at least one').optional(),
  comments: z
    .partialRecord(
      section,
      z.string().trim().max(LONGEST_COMMENT, `write at most ${LONGEST_COMMENT} characters`),
    )
    .optional(),
};
type Given = z.output<z.ZodObject<typeof choicesInput>>;

function choicesWith(session: Session, given: Given): ReportChoices {
  const { sections, comments, path } = readReportChoices(session.store.database);
  const days = session.summary.signals.map(({ lastDay }) => lastDay);
  for (const name of REPORT_SECTIONS) {
    const text = given.comments?.[name];
    if (text === '') delete comments[name];
    else if (text !== undefined && text !== comments[name]?.text)
      comments[name] = { text, dataUntil: days.length > 0 ? Math.max(...days) : null };
  }
  return { sections: given.sections ?? sections, comments, path };
}

function remember(session: Session, change: Partial<ReportChoices>): void {
  changeReportChoices(session.store.database, change);
  // Comments are saved as they are typed, and nothing else depends on them, so the window is not told.
  session.store.fold();
}

const isPdf = (path = '') => extname(path).toLowerCase() === '.pdf';

function check(session: Session, destination: Destination): void {
  refuseExisting(destination);
  if (!existsSync(dirname(destination.path)))
    throw new Refusal(
      `${destination.path} cannot be written: its folder does not exist. Choose another place.`,
    );
  if (isPdf(destination.path) && !session.printPdf)
    throw new Refusal('Only the window makes PDFs, on its Report screen. Name a file that ends in .html.');
}

/** The file that may be rewritten unasked: this user chose it for this project, and it still holds a report. */
async function ownPath(session: Session): Promise<string | null> {
  const { path } = readReportChoices(session.store.database);
  const own = (await session.reportPaths.all())[session.store.path];
  return own === path && (await isReport(own)) ? own : null;
}

async function write(session: Session, { path, replace, ...given }: Given & Partial<Destination>) {
  if (path !== undefined) check(session, { path, replace });
  if (session.summary.signals.length + session.summary.collections.length + session.summary.measures === 0)
    throw new Refusal('There is nothing to report on yet. Import counts or documents first.');
  const { sections, comments } = choicesWith(session, given);
  remember(session, { sections, comments });
  const { store } = session;
  const refusals = await prepareResults(session, sections);
  const timeline = session.summary.runs.find(({ method }) => method === 'interventions');
  const timelineStale = timeline !== undefined && isLabelRunStale(session, timeline);
  return session.jobs.run('Writing the report', async (job) => {
    const page = await job.task('report.page', {
      project: store.path,
      refusals,
      timelineStale,
      sections,
      comments,
    });
    const text = await deliver({ path, replace }, isPdf(path) ? await session.printPdf!(page) : page);
    if (path !== undefined && !isPdf(path)) {
      remember(session, { path: resolve(path) });
      await session.reportPaths.set(store.path, resolve(path));
    }
    return { text, path, refusals };
  });
}

export const reportOperations = {
  /** `path` is given only if `report.rewrite` would write to it. */
  'report.choices': operation({}, async (_, session) => {
    const { sections, comments, path } = readReportChoices(session.store.database);
    const fileName = path
      ? parse(path.replaceAll('\\', '/')).name
      : `${session.summary.name} situation report`;
    return { sections, comments, fileName, path: await ownPath(session) };
  }),

  'report.choose': operation(choicesInput, (given, session) =>
    remember(session, choicesWith(session, given)),
  ),

  /** Refuses a place where the report could not be saved. Says whether the file there is a report, or may be replaced anyway. */
  'report.checkPath': operation({ path: exportPath, replace }, async (input, session) => {
    const replace = input.replace || (await isReport(input.path));
    if (!replace && existsSync(input.path))
      throw new Refusal(
        `${input.path} is not an EpiDesk report, so it was left alone. Name another file with --out, or add --replace.`,
      );
    check(session, { path: input.path, replace });
    return { replace };
  }),

  /** First makes what is missing or stale. A path that ends in .pdf gets a PDF; without a path, the text is returned. */
  'report.write': operation({ path: exportPath.optional(), replace, ...choicesInput }, (input, session) =>
    write(session, input),
  ),

  'report.rewrite': operation({}, async (_, session) => {
    const path = await ownPath(session);
    if (!path) throw new Refusal('Choose where to save the report, on the Report screen.');
    return write(session, { path, replace: true });
  }),
};
