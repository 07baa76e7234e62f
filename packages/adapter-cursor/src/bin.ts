#!/usr/bin/env node
import { homeFolder } from '@gitnexus/augment';
import { runAdapterCommand } from '@gitnexus/editor-config';
import { bundledSkills } from '@gitnexus/skills';
import { cursor } from './editors.js';

runAdapterCommand('gitnexus-cursor', [cursor], homeFolder(), bundledSkills());
