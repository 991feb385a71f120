/** The last part of a Windows or POSIX path. */
export function fileName(path: string): string {
  return path.replace(/^.*[\\/]/, '');
}
