/** Every path of the API. Only `GET /api/candidates` is a promise to scripts. @module */
import type { Host } from "../system/host.ts";
import * as candidate from "./api/candidate.ts";
import * as candidates from "./api/candidates.ts";
import * as drafts from "./api/drafts.ts";
import * as guide from "./api/guide.ts";
import * as health from "./api/health.ts";
import * as history from "./api/history.ts";
import * as importing from "./api/import.ts";
import * as install from "./api/install.ts";
import * as models from "./api/models.ts";
import * as overview from "./api/overview.ts";
import * as rules from "./api/rules.ts";
import * as setUp from "./api/set_up.ts";
import * as skills from "./api/skills.ts";
import * as sync from "./api/sync.ts";
import type { Call, Task } from "./call.ts";
import { Refusal } from "./guards.ts";
import type { JobKind } from "./work/jobs.ts";

/** A worker answers it. With `job`, the page does not wait for the answer but watches the work. */
interface SlowRoute {
  task(task: Task): Promise<unknown>;
  job?(host: Host, id: string): JobKind;
}

type Route = SlowRoute | ((call: Call) => unknown);

/** `outdatedBy` is a path in the data folder. In it and in `view`, `:id` is that of the route. */
function job(
  title: string,
  view: string,
  outdatedBy: string,
  task: (task: Task) => Promise<string>,
): SlowRoute {
  const kind = ({ root }: Host, id: string): JobKind => ({
    title,
    view: view.replace(":id", id),
    outdatedBy: `${root}/${outdatedBy.replace(":id", id)}`,
  });
  return { task, job: kind };
}

const DRAFT = "ledger/drafts/:id/SKILL.md";
const ANY_COMMIT = "ledger/.git/index";

const ROUTES = new Map<string, Route>(Object.entries({
  "GET pulse": overview.poll,
  "POST jobs/:id/cancel": ({ jobs, id }: Call) => jobs.cancel(id),
  "POST jobs/:id/close": ({ jobs, id }: Call) => jobs.close(id),
  "GET overview": overview.overview,
  "GET agents": { task: setUp.agents },
  "GET hooks": { task: setUp.previewHooks },
  "POST hooks": { task: setUp.wireHooks },
  "GET models": models.offers,
  "GET guide": guide.shortlist,
  "POST guide/visit": guide.noteVisit,
  "POST guide/plan-pass": { task: models.previewPass },
  "POST guide/pass": job("Finding", "/start", ANY_COMMIT, models.pass),
  "POST join": job("Joining", "/start", ANY_COMMIT, guide.join),
  "POST offers/:id/decline": guide.decline,
  "POST offers/:id/update": guide.proposeUpdate,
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
  "POST drafts/:id/plan-draft": { task: drafts.previewDraft },
  "POST drafts/:id/draft": job("Drafting", "/drafts/:id", DRAFT, drafts.write),
  "POST drafts/:id/plan-revision": { task: drafts.previewRevision },
  "POST drafts/:id/revision": job("Revising", "/drafts/:id", DRAFT, drafts.revise),
  "POST drafts/:id/answer": drafts.answer,
  "POST drafts/:id/rename": drafts.rename,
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
  "POST skills/:id/edit": job("Editing", "/skills/:id", "edits", skills.edit),
  "POST skills/:id/proposal": skills.settleProposal,
  "GET history": history.timeline,
  "GET history/:id": history.changes,
  "POST history/:id/undo": history.undoCommit,
  "GET health": { task: health.health },
  "GET sync": sync.status,
  "POST sync": job("Syncing", "/history", "logs/sync.json", sync.exchange),
  "POST import": job("Importing", "/start", ANY_COMMIT, importing.importHistory),
  "POST retry": job("Retrying", "/history", "sessions", health.retry),
}));

const PATH = /^\/api\/([a-z]+)(?:\/([0-9a-f]{1,40}))?(\/[a-z-]+)?$/;

export function routeFor(method: string, path: string): { route: Route; id: string } {
  const [, noun, id = "", verb = ""] = PATH.exec(path) ?? [];
  const shape = `${noun}${id && "/:id"}${verb}`;
  const route = ROUTES.get(`${method} ${shape}`);
  if (route) return { route, id };
  throw ROUTES.has(`GET ${shape}`) || ROUTES.has(`POST ${shape}`)
    ? new Refusal(405, `That path does not take ${method}.`)
    : new Refusal(404, "There is nothing at that path.");
}
