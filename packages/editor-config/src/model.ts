export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** One thing that we put into a JSON file. */
export type JsonEntry =
  /** An MCP server. Keys that the user added to it, such as `env`, stay. */
  | { kind: 'server'; path: string[]; value: Record<string, Json> }
  /** An item of the list at `path`, recognised by `marker` in its command. A withdrawn one is taken out. */
  | { kind: 'hook'; path: string[]; value: Json; marker: string; isWithdrawn?: boolean }
  /** A key that the file needs, set only where it is missing. */
  | { kind: 'required'; path: string[]; value: Json };

export interface JsonStep {
  kind: 'json';
  path: string;
  entries: JsonEntry[];
}

export interface TomlStep {
  kind: 'toml';
  path: string;
  table: [string, string];
  values: Record<string, Json>;
}

/** A program of ours, which is always brought up to date. */
export interface ScriptStep {
  kind: 'script';
  path: string;
  content: Uint8Array;
}

/** A folder that becomes the user's once they change anything in it. */
export interface SkillStep {
  kind: 'skill';
  path: string;
  /** By path inside the folder, with `/`. */
  files: Record<string, Uint8Array>;
}

export type ConfigStep = JsonStep | TomlStep;
export type Step = ConfigStep | ScriptStep | SkillStep;

export interface McpLaunch {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

export interface GuardChoice {
  onBroken: 'ask' | 'deny';
  failClosed: boolean;
}

/** Where to install, and what there is to install. */
export interface Installation {
  /** The user's home folder. */
  home: string;
  /** `~/.gitnexus`, or what replaces it. */
  gitnexusHome: string;
  /** The project's root, for an installation in the project instead of at user level. */
  project?: string;
  env: Record<string, string | undefined>;
  /** The folder of the built hook files. */
  hookFolder: string;
  skills: { name: string; files: Record<string, Uint8Array> }[];
  /** Absent where the engine is not installed. */
  mcp?: McpLaunch;
  /** Files that every editor needs. */
  shared?: Step[];
  /** `false` takes the guard out. When absent, it stays as it is installed. */
  guard?: GuardChoice | false;
}

export interface Editor {
  id: string;
  title: string;
  isInstalled(installation: Installation): boolean;
  plan(installation: Installation): Step[];
  /** What the user has to do or know afterwards. */
  notes?(installation: Installation): string[];
  /** An event that the editor's hook should answer with context, for a search for `pattern` in `folder`. */
  sampleCall?(search: { pattern: string; folder: string; conversation: string }): SampleCall;
  /** The event before a shell command, where the editor has a guard. */
  sampleShellCall?(command: string, folder: string): SampleCall[number];
}

/** Events to feed to the registered commands, in order. The last reply carries the context. */
export type SampleCall = { event: string; payload: Json }[];

export interface Outcome {
  path: string;
  kind: Step['kind'];
  status: 'created' | 'updated' | 'unchanged' | 'removed' | 'restored' | 'kept' | 'failed';
  detail?: string;
  /** What to add by hand to a file that was left alone. */
  snippet?: string;
}

export interface EditorReport {
  title: string;
  outcomes: Outcome[];
  notes: string[];
}
