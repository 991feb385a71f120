export const CONTENTS = 'README.md';

export interface ManualPlace {
  page: string;
  /** Empty for the top of the page. */
  section: string;
}

/** A heading's anchor as GitHub makes it, so that one link serves there and in the window. */
export const sectionId = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-');

/** Where a link on the page `from` leads, or null if it leads out of the manual. */
export function linkTarget(href: string, from: string): ManualPlace | null {
  const match = /^([\w-]+\.md)?(?:#(.+))?$/.exec(href);
  return match && { page: match[1] ?? from, section: match[2] ?? '' };
}
