/** Every path of the API. Only `GET /api/candidates` is a promise to scripts. @module */
import * as candidate from "./api/candidate.ts";
import * as candidates from "./api/candidates.ts";
import * as drafts from "./api/drafts.ts";
import * as history from "./api/history.ts";
import * as install from "./api/install.ts";
import * as overview from "./api/overview.ts";
import * as rules from "./api/rules.ts";
import * as skills from "./api/skills.ts";
import * as importSyncHealth from "./api/import_sync_health.ts";
import type { Call } from "./call.ts";
import { Refusal } from "./guards.ts";

type Handler = (call: Call) => unknown;

const ROUTES = new Map<string, Handler>(Object.entries({
  "GET pulse": overview.poll,
  "GET overview": overview.overview,
  "GET agents": overview.agents,
  "GET candidates": candidates.all,
  "GET listing": candidates.listing,
  "GET candidates/:id": candidate.detail,
  "POST candidates/:id/decide": candidate.decideOn,
  "POST candidates/:id/rename": candidate.renameCandidate,
  "POST candidates/:id/merge": candidate.mergeWith,
  "POST candidates/:id/split": candidate.splitCandidate,
  "GET drafts": drafts.list,
  "GET drafts/:id": drafts.detail,
  "GET drafts/:id/revisions": drafts.revisions,
  "POST drafts/:id/plan-draft": drafts.previewDraft,
  "POST drafts/:id/draft": drafts.startDraft,
  "POST drafts/:id/plan-revision": drafts.previewRevision,
  "POST drafts/:id/revision": drafts.startRevision,
  "POST drafts/:id/answer": drafts.answer,
  "GET drafts/:id/places": install.places,
  "GET drafts/:id/install": install.preview,
  "POST drafts/:id/install": install.apply,
  "GET rules": rules.list,
  "POST rules/:id/decide": rules.decide,
  "POST rules/:id/rename": rules.rename,
  "GET rules/:id/places": rules.places,
  "GET rules/:id/adopt": rules.preview,
  "POST rules/:id/adopt": rules.adopt,
  "GET skills": skills.list,
  "GET skills/:id": skills.detail,
  "POST skills/:id/tier": skills.move,
  "POST skills/:id/plan-edit": skills.previewEdit,
  "POST skills/:id/edit": skills.startEdit,
  "POST skills/:id/proposal": skills.settleProposal,
  "GET history": history.timeline,
  "GET history/:id": history.changes,
  "POST history/:id/undo": history.undoCommit,
  "GET health": importSyncHealth.health,
  "GET sync": importSyncHealth.syncState,
  "POST sync": importSyncHealth.startSync,
  "POST import": importSyncHealth.startImport,
  "POST retry": importSyncHealth.startRetry,
}));

const PATH = /^\/api\/([a-z]+)(?:\/([0-9a-f]{1,40})(\/[a-z-]+)?)?$/;

export function routeFor(method: string, path: string): { handle: Handler; id: string } {
  const [, noun, id = "", verb = ""] = PATH.exec(path) ?? [];
  const shape = `${noun}${id && "/:id"}${verb}`;
  const handle = ROUTES.get(`${method} ${shape}`);
  if (handle) return { handle, id };
  throw ROUTES.has(`GET ${shape}`) || ROUTES.has(`POST ${shape}`)
    ? new Refusal(405, `That path does not take ${method}.`)
    : new Refusal(404, "There is nothing at that path.");
}
