import { once } from 'node:events';
import { allowTuningV8, analyze, watch, type AnalyzeOptions, type AnalyzeResult } from '@gitnexus/core/store';
import { cliPath, defineCommand } from '../command.js';
import { numberFlag, switchFlag, textFlag } from '../flags.js';
import { print, reportError, wantsJson } from '../terminal/output.js';
import { ProgressBar } from '../terminal/progress.js';
import { dim } from '../terminal/style.js';
import { analysisHeadline, showAnalysis, stageTimes } from '../views/analysis.js';
import { cloneOrUpdate, isGitUrl } from './analyze/clone.js';

export default defineCommand({
  flags: (parser) =>
    parser
      .positional('path', {
        type: 'string',
        describe: 'A folder or a git URL; by default the repository that holds this folder',
      })
      .options({
        force: switchFlag('Rebuild everything', 'f'),
        watch: switchFlag('Keep running, and index again when files change'),
        debounce: numberFlag('With --watch: milliseconds of quiet before a run'),
        branch: textFlag('Pin an index of this branch, without checking it out'),
        name: textFlag('The name to register it under'),
        'allow-duplicate-name': switchFlag('Register it even if another repository has that name'),
        pdg: switchFlag('Also index control flow, data flow and taint, until --no-pdg'),
        cypher: switchFlag('Also build the database now, which the first `cypher` would otherwise do'),
        'skip-git': switchFlag('Treat the folder as plain files'),
        'max-file-size': numberFlag('Skip files larger than this many KB (4096; 512 if generated)'),
        workers: numberFlag('The number of threads that parse'),
        'parse-cache': switchFlag('--no-parse-cache parses unchanged files again'),
        'agents-md': switchFlag('Keep a block about GitNexus in AGENTS.md'),
        stats: switchFlag('--no-stats leaves the counts out of that block'),
        verbose: switchFlag('Show the time of each stage, and every skipped file', 'v'),
      }),

  async run(flags) {
    allowTuningV8();
    const { path: given } = flags;
    const isHosted = given !== undefined && isGitUrl(given);
    if (isHosted && process.stderr.isTTY) console.error(dim('Fetching the latest commit…'));
    const path = isHosted ? cloneOrUpdate(given, flags.branch) : given;
    const bar = new ProgressBar();
    // A flag that was not given stays undefined, so that `.gitnexusrc` can fill it.
    const options: AnalyzeOptions = {
      force: flags.force,
      noParseCache: flags.parseCache === undefined ? undefined : !flags.parseCache,
      name: flags.name,
      allowDuplicateName: flags.allowDuplicateName,
      skipGit: flags.skipGit,
      pdg: flags.pdg,
      cypher: flags.cypher,
      branch: isHosted ? undefined : flags.branch,
      maxFileSize: flags.maxFileSize,
      workers: flags.workers,
      agentsMd: flags.agentsMd,
      noStats: flags.stats === undefined ? undefined : !flags.stats,
      cliPath: cliPath(),
      onProgress: bar.update,
    };

    let isFirst = true;
    const onResult = (result: AnalyzeResult): void => {
      bar.clear();
      print(flags, result, (safe) =>
        isFirst ? showAnalysis(safe, flags.verbose) : [analysisHeadline(safe), flags.verbose && stageTimes(safe)],
      );
      if (flags.verbose && wantsJson(flags)) console.error(stageTimes(result).join('\n'));
      isFirst = false;
    };
    const onError = (error: Error): void => {
      bar.clear();
      reportError(error);
    };

    try {
      if (!flags.watch) return onResult(await analyze(path, options));
      const watcher = await watch(path, { ...options, debounceMs: flags.debounce, onResult, onError });
      const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
      console.error(dim('Watching for changes. Press Ctrl+C to stop.'));
      await stopped;
      await watcher.close();
    } finally {
      bar.clear();
    }
  },
});
