import { listRepositories, type RepositoryInfo } from '@gitnexus/core/store';
import { defineCommand } from '../command.js';
import { indent, paragraphs, type Lines } from '../terminal/layout.js';
import { print } from '../terminal/output.js';
import { NOTICE, bold, dim } from '../terminal/style.js';
import { statsLine } from '../views/coverage.js';
import { indexedLine } from '../views/generation.js';

const showRepository = (repo: RepositoryInfo): Lines => [
  `${bold(repo.name)}  ${dim(repo.path)}`,
  indent(
    repo.problem
      ? `${NOTICE} ${repo.problem}`
      : [indexedLine(repo), statsLine(repo.stats), repo.branches?.map((pinned) => `Pinned: ${indexedLine(pinned)}`)],
  ),
];

export default defineCommand({
  flags: (parser) => parser,
  run(flags) {
    print(flags, { repositories: listRepositories() }, ({ repositories }) =>
      repositories.length > 0
        ? paragraphs(...repositories.map(showRepository))
        : 'Nothing is indexed yet. Run `gitnexus analyze` in a repository.',
    );
  },
});
