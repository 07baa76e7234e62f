import ignore, { type Ignore } from 'ignore';

interface Layer {
  rules: Ignore;
  /** Turns a path from the indexed root into one from the ignore file's folder, which may lie below or above it. */
  below: string;
  above: string;
}

const seenBy = ({ below, above }: Layer, path: string): string => above + path.slice(below.length);

/** The ignore files that apply in one folder, of which the last added decides. A folder's path ends in `/`. */
export class IgnoreRules {
  constructor(
    private readonly ignorecase = false,
    private readonly layers: readonly Layer[] = [],
  ) {}

  with(text: string | undefined, { below = '', above = '' }: { below?: string; above?: string }): IgnoreRules {
    if (!text) return this;
    return new IgnoreRules(this.ignorecase, [{ rules: this.empty().add(text), below, above }, ...this.layers]);
  }

  verdict(path: string): 'ignored' | 'included' | undefined {
    for (const layer of this.layers) {
      const { ignored, unignored } = layer.rules.test(seenBy(layer, path));
      if (ignored) return 'ignored';
      if (unignored) return 'included';
    }
    return undefined;
  }

  /** The rules inside a folder that was brought back. A file that ignores it must not go on ignoring all that it holds. */
  inside(folder: string): IgnoreRules {
    const layers = this.layers.map((layer) => {
      const path = seenBy(layer, folder);
      if (!layer.rules.ignores(path)) return layer;
      return {
        ...layer,
        rules: this.empty()
          .add(layer.rules)
          .add(`!/${path.replace(/[\\*?[\]]/g, '\\$&')}`),
      };
    });
    return new IgnoreRules(this.ignorecase, layers);
  }

  private empty(): Ignore {
    return ignore({ ignorecase: this.ignorecase, allowRelativePaths: true });
  }
}
