/** The plugin through which OpenCode tells us of its sessions. @module */

/**
 * OpenCode has no event for the end of a session, so each one ends when the plugin is unloaded.
 * The two versions want different exports, and early releases of version 1 do not start when they
 * find an object there. Version 1 sets OPENCODE, which version 2 may inherit.
 */
export const PLUGIN = `function sessionsIn(folder) {
  const open = new Set();
  return {
    idle(id) {
      tell(open.has(id) ? "Stop" : "SessionStart", id, folder);
      open.add(id);
    },
    async end() {
      for (const id of open) tell("SessionEnd", id, folder);
      open.clear();
    },
  };
}

async function server({ directory }) {
  const sessions = sessionsIn(directory);
  return {
    async event({ event }) {
      if (event.type === "session.idle") sessions.idle(event.properties.sessionID);
      if (event.type === "server.instance.disposed") await sessions.end();
    },
    dispose: sessions.end,
  };
}

function setup({ event, location }) {
  if (!event) return;
  const sessions = sessionsIn(location.directory);
  (async () => {
    for await (const { type, data } of event.subscribe()) {
      if (/^session\\.execution\\.(?!started)/.test(type)) sessions.idle(data.sessionID);
    }
  })().catch(() => {});
  return sessions.end;
}

const isVersion1 = process.env.OPENCODE && !/opencode\\/\\w+\\/\\d/.test(process.execArgv.join());

export default isVersion1 ? server : { id: "skill-ledger", server, setup };
`;
