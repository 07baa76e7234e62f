// What is on screen is all in the address, so that a link brings it back: `#/<page>/<subject>?<options>`.

export interface Address {
  page: string;
  subject: string;
  options: Record<string, string | undefined>;
}

export function parseAddress(hash: string): Address {
  const [, page = '', subject = '', query = ''] = /^#\/([^/?]*)\/?([^?]*)\??(.*)$/.exec(hash) ?? [];
  return {
    page: page || 'map',
    // Unlike decodeURIComponent, this survives a link that was cut in the middle of an escape.
    subject: new URLSearchParams(`s=${subject.replace(/[+&]/g, encodeURIComponent)}`).get('s')!,
    options: Object.fromEntries(new URLSearchParams(query)),
  };
}

export function formatAddress({ page, subject, options }: Address): string {
  const readable = encodeURIComponent(subject).replace(/%(2F|3A)/g, decodeURIComponent);
  const query = String(
    new URLSearchParams(Object.entries(options).filter((entry): entry is [string, string] => !!entry[1])),
  );
  return `#/${page}${readable && `/${readable}`}${query && `?${query}`}`;
}
