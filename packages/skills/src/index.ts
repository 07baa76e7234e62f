export { bundledSkills, bundledTriggers } from './bundled.js';
export { copySkills, readSkills, skillBody, type Skill } from './read.js';
export { readTriggerIndex, triggeredBy, type Trigger } from './triggers.js';
