import { copyGrammars } from '../../scripts/bundle.mjs';
import { pageBundle } from './page-build.js';

export default pageBundle({ outDir: 'dist', hasServer: false, onSuccess: () => copyGrammars('dist') });
