import { indexed } from '../testing/ask.js';

async function toolsIn(program) {
  const { tools } = await (await indexed(program))('tool_map');
  return tools.map(({ name, kind, handlerSymbol, description }) =>
    `${name} ${kind} ${handlerSymbol?.name} ${description}`.trim(),
  );
}

test("the TypeScript SDK's three forms", async () => {
  const found = await toolsIn({
    'a.ts': `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
      import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
      const server = new McpServer({}); function sum() {} function left() {} function right() {} function dispatch() {}
      server.registerTool('add', { description: 'Adds' }, sum);
      server.tool('echo', 'Repeats', {}, async () => {});
      for (const one of [{ name: 'l', run: left }, { name: 'r', run: right }]) server.tool(one.name, {}, one.run);
      const FIND = { name: 'find', description: 'Finds' };
      server.server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: [FIND] }));
      server.server.setRequestHandler(CallToolRequestSchema, dispatch);`,
  });
  expect(found).toEqual([
    'add mcp sum Adds',
    'echo mcp echo Repeats',
    'find mcp dispatch Finds',
    'l mcp left',
    'r mcp right',
  ]);
});

test("FastMCP and Python's low-level server, but no agent's tools", async () => {
  const found = await toolsIn({
    'a.py': `from mcp.server.fastmcp import FastMCP
from mcp.server import Server
from mcp.types import Tool
from pydantic_ai import Agent
app = FastMCP("a"); low = Server("b"); agent = Agent()
@app.tool()
def add():
    """Adds"""
@app.tool(name="minus", description="Subtracts")
def sub(): pass
def late(): pass
app.add_tool(late)
@agent.tool
def think(): pass
@low.list_tools()
async def listing(): return [Tool(name="find", description="Finds")]
@low.call_tool()
async def dispatch(name): pass`,
  });
  expect(found).toEqual(['add mcp add Adds', 'find mcp dispatch Finds', 'late mcp late', 'minus mcp sub Subtracts']);
});

const TRPC = {
  'trpc.ts': `import { initTRPC } from '@trpc/server'; const t = initTRPC.create(); export const { router, procedure } = t;`,
  'users.ts': `import { router, procedure } from './trpc';
    function write() {} function store() { write(); }
    export const users = router({ add: procedure.meta({ description: 'Adds' }).input({}).mutation(() => store()) });`,
  'app.ts': `import { router, procedure } from './trpc'; import { users } from './users'; function ping() {}
    export const app = router({ users, system: { ping: procedure.query(ping) } });`,
};

test('a tRPC procedure has the names of the routers around it', async () => {
  expect(await toolsIn(TRPC)).toEqual(['system.ping query ping', 'users.add mutation users.add Adds']);
});

test('tools are filtered and paged, and start flows', async () => {
  const ask = await indexed(TRPC);
  expect((await ask('tool_map', { tool: 'USERS' })).tools).toMatchObject([
    { filePath: 'users.ts', line: 3, flows: [expect.stringContaining('write')] },
  ]);
  expect(await ask('tool_map', { limit: 1 })).toMatchObject({ total: 2, pagination: { nextOffset: 1 } });
  expect((await ask('tool_map', { tool: 'x' })).message).toBe('None of the 2 tools matches "x".');
});
