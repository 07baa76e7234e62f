import type { Framework } from '../framework.js';
import { prisma } from './prisma.js';
import { djangoModels, sqlAlchemyModels } from './python.js';

export const DATA_MODELS: readonly Framework[] = [prisma, djangoModels, sqlAlchemyModels];
