import { bundle } from '../../scripts/bundle.mjs';
import { copySkills } from '../../scripts/hook-build.mjs';

export default { ...bundle, entry: ['src/index.ts'], clean: true, onSuccess: async () => copySkills() };
