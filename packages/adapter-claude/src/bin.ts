#!/usr/bin/env node
import { homeFolder } from '@gitnexus/augment';
import { runAdapterCommand } from '@gitnexus/editor-config';
import { bundledSkills } from '@gitnexus/skills';
import { claude, codex } from './editors.js';

runAdapterCommand('gitnexus-claude', [claude, codex], homeFolder(), bundledSkills());
