import { id, operation } from './operation.ts';

export const jobOperations = {
  'jobs.list': operation({}, (_, { jobs }) => jobs.list()),
  'jobs.cancel': operation({ id }, (input, { jobs }) => jobs.cancel(input.id)),
};
