import type { ImportQuestion } from '../../domain/ingest.ts';

/** Stops the reading at something that only the user can settle. */
export class Unsettled extends Error {
  questions: ImportQuestion[];

  constructor(...questions: ImportQuestion[]) {
    super(questions[0].message);
    this.questions = questions;
  }
}

/** A question whose answer is a column. */
export function columnQuestion(message: string, role: string, candidates: string[] = []): ImportQuestion {
  return {
    step: 'columns',
    message,
    option: `--column ${role}=HEADER`,
    answers: candidates
      .slice(0, 6)
      .map((header) => ({ label: header, choices: { columns: { [role]: header } } })),
  };
}
