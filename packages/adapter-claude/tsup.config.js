import { bundle } from '../../scripts/bundle.mjs';
import { hookBundle } from '../../scripts/hook-build.mjs';

export default [
  { ...bundle, entry: ['src/index.ts', 'src/bin.ts'], clean: ['!hooks/**', '!skills/**'] },
  hookBundle(['claude']),
];
