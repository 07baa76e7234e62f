import { bundle } from '../../scripts/bundle.mjs';
import { withEngine } from '../../scripts/engine-build.mjs';

export default withEngine({ ...bundle, entry: { index: 'src/index.ts', store: 'src/store/index.ts' }, clean: true });
