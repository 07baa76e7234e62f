import { bundle } from '../../scripts/bundle.mjs';

export default { ...bundle, entry: ['src/index.ts'], clean: true };
