#!/usr/bin/env node
import { homeFolder } from '@gitnexus/augment';
import { runAdapterCommand } from '@gitnexus/editor-config';
import { bundledSkills } from '@gitnexus/skills';
import { antigravity, gemini } from './editors.js';

runAdapterCommand('gitnexus-antigravity', [antigravity, gemini], homeFolder(), bundledSkills());
