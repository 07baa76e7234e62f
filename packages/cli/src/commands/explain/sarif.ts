import type { Answer } from '../../tool-command.js';

type Finding = Answer<'explain'>['findings'][number];

const RULES: Record<Finding['sinkKind'], { title: string; cwe: number; severity: string }> = {
  'command-injection': { title: 'Command injection', cwe: 78, severity: '9.8' },
  'code-injection': { title: 'Code injection', cwe: 94, severity: '9.8' },
  'path-traversal': { title: 'Path traversal', cwe: 22, severity: '7.5' },
  'sql-injection': { title: 'SQL injection', cwe: 89, severity: '8.8' },
  xss: { title: 'Cross-site scripting', cwe: 79, severity: '6.1' },
};

const locationOf = (file: string, startLine: number, text?: string) => ({
  physicalLocation: {
    artifactLocation: { uri: file.split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' },
    region: { startLine },
  },
  ...(text && { message: { text } }),
});

/** In a message, brackets would start a link. */
const plain = (text: string): string => text.replace(/[\\[\]]/g, '\\$&');

function resultOf(finding: Finding) {
  const { file, sinkKind, source, sink, hops } = finding;
  const steps = hops.map((hop) => ({
    location: locationOf(hop.file ?? file, hop.line, plain('function' in hop ? hop.function : hop.variable)),
  }));
  return {
    ruleId: sinkKind,
    ruleIndex: Object.keys(RULES).indexOf(sinkKind),
    level: 'error',
    message: { text: plain(`${RULES[sinkKind].title}: ${source.name} (${file}:${source.line}) reaches ${sink.name}.`) },
    locations: [locationOf(finding.interprocedural ? finding.sink.file : file, sink.line)],
    codeFlows: [{ threadFlows: [{ locations: steps }] }],
  };
}

/** SARIF 2.1.0, as code scanning takes it. */
export const sarifOf = (findings: Finding[], note: string): object => ({
  $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
  version: '2.1.0',
  runs: [
    {
      tool: {
        driver: {
          name: 'GitNexus',
          rules: Object.entries(RULES).map(([id, { title, cwe, severity }]) => ({
            id,
            shortDescription: { text: title },
            helpUri: `https://cwe.mitre.org/data/definitions/${cwe}.html`,
            properties: {
              tags: ['security', `external/cwe/cwe-${String(cwe).padStart(3, '0')}`],
              'security-severity': severity,
            },
          })),
        },
      },
      invocations: [
        { executionSuccessful: true, toolExecutionNotifications: [{ level: 'note', message: { text: plain(note) } }] },
      ],
      results: findings.map(resultOf),
    },
  ],
});
